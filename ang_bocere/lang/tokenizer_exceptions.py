"""Forms that the treebank divides, although no space does."""

# `ne` written onto the next word is a word of its own. A contraction, such as `nis`, stays whole.
# `ah` and `ahte` are left out, because `neah` and `neahte` are words.
_NEGATED = """
    is ys eom eart wæs wære wæron wæran wæren
    habban hæbbe hæbben hæfð hæfst habbað hæfde hæfdon
    wile wille wylle welle willað wyllað wellað wolde woldon woldest
    wat wast wite wyte witon wyton wiste wyste wisse wysse wiston wyston
    age agon a æfre ane anne ænne anum anes anre ænig ænige ænigne ænigum
""".split()

JOINED_NEGATIONS = frozenset(particle + word for particle in ("ne", "Ne") for word in _NEGATED)
