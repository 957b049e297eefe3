<office:text><text:h>Ice</text:h><text:p>It<text:s/>melted<text:note><text:p>Slowly.</text:p></text:note>.<text:line-break/>We left.</text:p></office:text>
