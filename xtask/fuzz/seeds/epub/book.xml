<dc:title>Ice</dc:title><item id="a" href="../%61"/><itemref idref="a"/><itemref idref="a" linear="no"/><p>It melted<a epub:type="noteref">1</a>.</p>
