// Questions to click. docs/search.md explains the requests.

export const EXAMPLES = {
  "A phrase": { form: "þa cwæð" },
  "The forms of a verb": { lemma: "cuman", count: "norm" },
  "Dative objects, by verb": { deprel: "obj", feats: "Case=Dat", count: "head_lemma" },
  "The case after mid": { request: 'pattern { N -[case]-> P; P [lemma="mid"]; P << N }', count: "N.Case" },
  "Object and verb in subordinate clauses": {
    request: "pattern { V [VerbForm=Fin]; V -[obj]-> O; O [upos=NOUN|PROPN] }\nwith { V -[mark]-> M; M [upos=SCONJ] }",
    count: "V#O",
  },
  "Verb second after þa": {
    request: [
      'pattern { T [norm="þa", upos=ADV]; P -[advmod]-> T; T << P }',
      "without { P -[^cc|punct|advcl]-> X; X << T }",
      "without { P -[mark]-> * }",
    ].join("\n"),
    count: "{ T < F$; F$ [VerbForm=Fin] }",
  },
};
