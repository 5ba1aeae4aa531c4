"""Which results belong to one person.

Glossary
    name       What a file calls a player, as typed.
    key        A name with something left out, so that two ways of writing it are equal (`keys`).
    group      Names that are equal but for case, accents, spacing, punctuation and which part
               comes first. They are one person unless something speaks against it (`spellings`).
    mention    A name with the club and id beside it. Decisions quote players in this way.
    bracket    What came off a name, as Derby does off "Ilse Marr (Derby)". It stands for a club.
    branch     A mark on the results that a split moved away from a name.
    entry      One distinct mention, in the files or in a decision (`roster`).
    claim      That two entries are, or are not, one person. A later decision weighs more.
    circle     The entries that groups, ids and claims connect. It is `contested` if they cannot
               all be one person, and `namesakes` then sorts it out.
    person     The entries that are one human being (`persons`).
    player     A person with results, a shown name and ids (`identities`, `links`).
    outline    Two of a name's words: a `word` that may vary, and an `anchor` that must match.
    question   Two players who may be one person, with the odds on it (`candidates`, `questions`).

A worked example
    Spring Open lists "Ann Lee" and "Matt Cox". Summer Cup lists "LEE, ANN" and "Matthew Cox".

    1. The four names are four entries. "Ann Lee" and "LEE, ANN" share the key "annlee", so there
       are three groups, and with no ids or decisions, three circles.
    2. Nobody is in an event twice, so no circle is contested: there are three players. The first
       is shown as "Ann Lee", the better written of her names.
    3. The outlines (matt, cox) and (matthew, cox) share their anchor, and "matt" is a listed
       nickname for "matthew". The two never met, so they become a question.
    4. The answer "same" is stored as Merge(Mention("Matt Cox"), Mention("Matthew Cox")). In every
       later run it is a claim that joins their circles. Both players' ids lead to the one.
"""
