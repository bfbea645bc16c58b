"""Italian function words, folded as `thesaurus.text.fold` does.

"stato", "stati" and "sei" are left out on purpose: in law they are nouns and numbers.
"""

STOPWORDS = frozenset(
    """
    il lo la i gli le l un uno una
    di a da in con su per tra fra d ad
    del dello della dei degli delle dell de
    al allo alla ai agli alle all
    dal dallo dalla dai dagli dalle dall
    nel nello nella nei negli nelle nell
    sul sullo sulla sui sugli sulle sull col coi
    e ed o od ma ne se che come anche non nonche ovvero oppure ossia pero quindi
    mentre quando qualora dove ove perche affinche purche sia cosi inoltre altresi comunque
    si ci vi cui chi quale quali quanto cio esso essa essi esse loro lui lei
    suo sua suoi sue questo questa questi queste quest quello quella quelli quelle quell quel quei
    tale tali stesso stessa stessi stesse medesimo medesima medesimi medesime
    ogni ciascun ciascuno ciascuna tutto tutta tutti tutte altro altra altri altre
    alcuni alcune piu meno gia solo
    sono siano essere era erano sara saranno fu stata state viene vengono
    ha hanno abbia abbiano avere puo possono deve devono
    presso entro dopo prima senza sotto sopra verso oltre fino durante mediante attraverso secondo
    """.split()  # noqa: SIM905 - a block of words reads better than 200 quoted strings
)
