from ang_bocere.ud.conllu import parse_conllu

_PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
_NOMINATIVE = "Case=Nom|Gender=Masc|Number=Sing"
POEM = rf"""# newdoc id = A_poem
1 Secg secg NOUN _ {_NOMINATIVE} 2 nsubj _ Ref=11|Entry=secg.n
2 geseah gesēon VERB _ {_PAST} 0 root _ Ref=11|Entry=geseon.v
3 Offan Offa PROPN _ Case=Acc|Gender=Masc|Number=Sing 2 obj _ Ref=11|NE=B-PERSON|SpacesAfter=\s\s\s\s
4 mid mid ADP _ _ 5 case _ Ref=11|Gloss=with
5 secge secg NOUN _ Case=Dat|Gender=Fem|Number=Sing 2 obl _ Ref=11|Entry=secg.n2|TagConf=0.51|SpaceAfter=No
6 . . PUNCT _ _ 2 punct _ Ref=11|SpacesAfter=\n

1 Wlonc wlanc ADJ _ {_NOMINATIVE} 0 root _ Ref=12|LemmaSource=guess|LemmaConf=0.80
2 wæs bēon AUX _ {_PAST} 1 cop _ Ref=12|Gloss=be
3 secg secg NOUN _ {_NOMINATIVE} 1 nsubj _ Ref=12|Entry=secg.n|SpacesAfter=\t
4 amen amen X _ Foreign=Yes 1 dep _ Ref=12

""".replace(" ", "\t").replace("#\tnewdoc\tid\t=\t", "# newdoc id = ")


def poem():
    """Two lines of analysed verse, with a homograph, a name, a doubt, a guess and a foreign word."""
    return list(parse_conllu(POEM, "poem.conllu"))
