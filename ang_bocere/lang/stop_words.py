"""Function words, as norms. `is_stop` folds a token's spelling before it looks here."""

STOP_WORDS = set(
    """
    se seo sio ðæt ðet ðone ðæne ðæs ðære ðæm ðam ðan ðon ðy ði ða ðara ðæra
    ðes ðeos ðis ðisne ðas ðises ðisses ðisse ðissere ðisum ðissum ðysum ðyssum ðissa ðyses ðysne
    ic me mec min mine minne minum minre mines wit unc uncer we us ure urne urum ures
    ðu ðe ðec ðin ðine ðinne ðinum ðinre ðines git inc incer ge eow eower eowre
    he heo hio hit hyt hine hyne hiene his hys him hym hire hyre hiere
    hi hie hy hig hira hiera hyra heora hiora heom
    hwa hwæt hwone hwæs hwam hwæm hwi hwy hwilc hwylc hwelc hwæðer hu hwær hwonne hwider hwanon
    sum sume ælc ælce ænig nan nænig eall eal ealle ealra eallum swilc swylc swilce swylce
    self sylf ilca ilcan ylca ylcan oðer oðre ægðer
    and ac oððe ne ðeah gif gyf ðætte forðam forðæm forðan forðon forðy oððæt swa ðonne ðænne
    siððan syððan buton butan nu ðær her ðus eac eft na no swiðe swyðe ær æfre næfre gyt
    on in to æt of fram from mid wið be bi big for fore ofer under ðurh ymb ymbe æfter oð
    geond binnan beforan betwux betweox ongean into innan uppan
    eom eart is ys sind sint synd sindon syndon sie sy si sien syn beon beo bið byð beoð bist
    wæs wære wæron wæran wesan nis nys næs nære næron wearð wurdon wurde
    habban hæbbe hæfð habbað hæfde hæfdon mæg magon mihte meahte mihton sceal sculon sceolon
    sceolde sceoldon scolde wile wille willað wolde woldon nele nelle nolde noldon mot moton moste
    """.split()
)
