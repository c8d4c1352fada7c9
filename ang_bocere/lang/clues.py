"""The words and spellings that tell Old English from the languages that it is translated into."""

import re

# Common words of Modern English, German and French.
_ENGLISH = """
    the that this which with was were are have has had by it its not or as they their them you shall will would been
    i my mine your yours our ours she himself herself themselves itself who whom whose what when where why how
    thou thee thy thine ye hath doth art shalt wilt unto upon these those there then than thus so such some any every
    each both other another many much more most few no nor none nothing all also again against about above across
    among around at away back because before behind beside between beyond but down during except from if near off
    once only out over since through till too toward towards until up very while within without yes yet never ever
    always often now soon still today together lo behold indeed therefore however
    am being do does did done can could may might must should let go goes went gone come comes came say says said
    see sees saw seen give gives gave given take takes took taken make makes made know knows knew known tell told
    think thought speak spoke spoken hear heard hold held keep kept leave left find found get got bring brought
    send sent stand stood sit sat fall fell fight fought flee fled slay slew slain die dies died live lives rode ride
    run ran rise rose arose begin began become became write wrote written read sing wept weep eat ate drink drank
    build built put set lay lie lies meet met lose lost win won bear bore born break broke buy pay paid pray ask
    answer call love loves want wish seek sought teach taught sleep slept grow grew open follow help bless praise
    one two three four five seven eight nine ten eleven twelve twenty thirty first second third last next
    good great little small old young long high holy true evil bad poor rich strong brave wise noble own same certain
    king kings queen lord lords father mother son sons daughter brother sister wife woman women child children boy
    people army bishop priest church heaven earth world day days night year years time life death soul body
    heart head eyes hands feet house home town city country sea ship ships water fire light way place name thing things
    book battle sword war peace friend enemy servant warrior warriors glory power kingdom sin sins spirit bread wine
    translation translated chapter introduction notes page line lines edition preface contents text poem psalm
    used means words verb noun plural singular
"""
_GERMAN = """
    der die das und ist war waren nicht ein eine einen einem einer eines dem den des zu zum zur mit von vom auf aus bei
    nach für über sich er es ihm ihn ihr ihre sein seine seinen seiner seinem hatte hat haben wurde wurden als auch
    dass daß aber oder wenn dann da wir ich du kam sagte sprach ging könig gott
"""
_FRENCH = "le la les une est était dans avec pour que qui il ils elle au aux ses sur pas à roi dit été leur"
MODERN_WORDS = frozenset(f"{_ENGLISH} {_GERMAN} {_FRENCH}".split())
# These are also forms of Old English or Latin, so they count only beside a surer word.
DOUBTFUL_WORDS = frozenset(
    """some ran heard were i more thy from or wife child can had get bread went sword let most fall am sit taken rose
    none life stand write run dies day was since hold find born began ten world same done thing sent met toward held up
    strong become bad bring before send good king do put water sea last upon near are rode line come wilt fire mine art
    no all set open first sin long wise wine help time name once win won bear read sing ride ate fell slew meet lie
    ich hatte wurde wurden war hat er es da du den des dem die mit le la il qui que est""".split()
)
# These are as common in one age as in the other.
SHARED_WORDS = frozenset("a an and be for he her here him his in into is me of on to under us we man men god".split())

# Old English function words that are Latin too.
LATIN_TOO = frozenset("in his is me ac sum ne si sint an".split())

# Frequent in Old English, besides its function words, and with nothing telling in their spelling.
OLD_WORDS = frozenset(
    "com cuom cwæð mann menn monn godes drihten cyning cyninge lande ham wel eode sona dæg ond".split()
)

# Spellings of one age that the other all but lacks, as patterns over folded words.
MODERN_LETTERS = re.compile(
    r"wh|sh|ou|oo|ee|ck|ght|[aeo]y|ai|oa|oi|tion|[aeiou]v[aeiou]|sch|tch|(?<=...)(?:[^g]ed|ly|ness|ment|ies)$"
    r"|[bdgklmnprtw]s$|(?<=..)[^g]y$"
)
OLD_LETTERS = re.compile(
    r"^(?:ge[^nt]|h[lnrw]|cw|wl|sc[eiy])|eo|cg|ht|[^aeiou]y[^aeiou]|(?<=..)(?:um|an|on|ode|a|u|ne|re)$"
)
