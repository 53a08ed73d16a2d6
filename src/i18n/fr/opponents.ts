/** `line` hints at the habit, and `lesson` comes after a loss. */
export const opponents = {
  scullion: {
    name: 'Pépin',
    role: 'le marmiton',
    line: "Il n'ose jamais sortir ses belles cartes.",
    lesson: 'Pépin pose toujours sa plus petite carte. Prends la plus petite des tiennes qui la bat.',
  },
  braggart: {
    name: 'Gaston',
    role: 'le fanfaron',
    line: 'Il faut toujours que tout le monde admire sa meilleure carte.',
    lesson: 'Gaston pose toujours sa plus forte carte. Si tu ne peux pas la battre, sacrifie ta plus petite.',
  },
  watcher: {
    name: 'Ombeline',
    role: 'la veilleuse de nuit',
    line: 'Tiède en plein jour, elle donne tout dans la pénombre.',
    lesson: 'Le jour, Ombeline pose sa carte du milieu. Dans la pénombre, sans torche, laisse-lui la manche.',
  },
  apprentice: {
    name: 'Mèche',
    role: "l'apprentie magicienne",
    line: "Son mana lui brûle les doigts : tout part d'entrée de jeu.",
    lesson: "Mèche met un mana sur sa plus forte carte tant qu'elle en a. Garde le tien pour quand elle sera à sec.",
  },
  herbalist: {
    name: 'Anselme',
    role: "l'herboriste",
    line: 'Il se ménage, et ne boit sa potion que le dos au mur. Ensuite, gare !',
    lesson: "Anselme pose sa carte du milieu, et se soigne trop tard. Achève-le d'un gros coup avant qu'il boive.",
  },
  archer: {
    name: 'Aliénor',
    role: "l'archère",
    line: "Elle vise l'égalité dès qu'elle le peut. Sinon, elle tire de toutes ses forces.",
    lesson: 'Son arc gagne les égalités. Si vous avez une valeur en commun, Aliénor la pose : joue juste au-dessus.',
  },
  sergeant: {
    name: 'Sergent Roc',
    role: 'le garde du pont',
    line: 'Derrière son bouclier, il ne se dérange que pour les gros coups.',
    lesson: 'Son armure amortit chaque coup, alors il te laisse les petits. Prends-les avec de petites cartes.',
  },
  miser: {
    name: 'Grippe-Sou',
    role: "l'usurier",
    line: 'Il étale ses belles cartes, mais ne lâche un mana que pour sauver sa peau.',
    lesson:
      "Grippe-Sou pose sa plus forte carte, sans mana tant qu'il ne risque pas le K.-O. Le tien fait la différence.",
  },
  woodcutter: {
    name: 'Brunehaut',
    role: 'la bûcheronne',
    line: "Prends-lui une manche, et elle se venge aussitôt avec tout ce qu'elle a.",
    lesson:
      "Brunehaut pose sa carte du milieu. Après une manche perdue, c'est la plus forte, avec mana : jette ta plus petite.",
  },
  knight: {
    name: 'Sire Gontran',
    role: 'le chevalier',
    line: "Dès qu'il mène, il baisse la garde et se fie à sa cotte de mailles.",
    lesson:
      "Tant qu'il a plus de points de vie que toi, il pose sa plus petite carte. Seuls les gros coups percent son armure.",
  },
  titan: {
    name: 'Gargan',
    role: 'le titan',
    line: "Son marteau est si lourd qu'il doit souffler une manche sur trois.",
    lesson: 'Aux manches 3, 6 et 9, Gargan pose sa plus petite carte. Gagne-les à peu de frais.',
  },
  queen: {
    name: 'Pallas',
    role: 'la dame de pique',
    line: "On ne lui connaît aucune manie. Elle n'attend que les tiennes.",
    lesson: 'Pallas joue sans habitude. Garde tes bonnes cartes et ton mana pour les gros coups, et équipe-toi bien.',
  },
};
