export const slots = {
  words: { keys: 'Clés', values: 'Valeurs', free: 'libre' },
  firstFree: (slot: number) => `La prochaine clé prendra la première case libre : ${slot}.`,
  description: (first: number, last: number) =>
    `Le tableau des clés et celui des valeurs, côte à côte, de la case ${first} à la case ${last}.`,
};
