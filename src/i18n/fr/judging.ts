export const judging = {
  verdicts: { right: '✅ **Juste**', almost: '🟡 **Presque**', wrong: '❌ **Faux**' },
  answer: (verdict: string, answer: string) => `${verdict} · La réponse : ${answer}`,
  typed: (typed: string) => `Tu as répondu : ${typed}`,
  differences: {
    missingArticle: "Il manque l'article.",
    accents: 'Attention aux accents.',
    letter: 'À une lettre près.',
    empty: "Il n'y a aucun mot dans ta réponse.",
    otherEntry: "C'est un autre mot de la liste.",
    wrongArticle: "Ce n'est pas le bon article.",
    extraArticle: "La réponse attendue n'a pas d'article.",
    wrongMeaning: "L'un des sens est faux.",
    number: "Ce n'est pas le bon nombre.",
    part: "Ce n'est qu'une partie de la réponse.",
  },
};
