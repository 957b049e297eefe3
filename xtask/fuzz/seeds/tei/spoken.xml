<text id="S1"><header><rec_year>2014</rec_year></header><body>
<u who="A">erm I <trunc>ga</trunc> gave <anon type="name"/> a <pause/> net <unclear/></u>
</body></text>
