// The ready-made lists that ship with the bot: their words, then how they are stored as ordinary dictionaries.
// An entry's id comes from its position, so add words only at the end. A correction then keeps everyone's progress.

import { createHash } from 'node:crypto';
import type { Context, Reader } from '../core/db/store.ts';
import { rewriteEntries } from '../dictionary/entries.ts';
import { blankDictionary, characterCount, indexEntry, type Dictionary } from '../dictionary/rules.ts';
import { deleteEntries, entriesFrom } from '../dictionary/store.ts';
import { publishedLists } from './service.ts';
import { savePublication, STARTERS_ECONOMY_ID, STARTERS_OWNER, type List } from './store.ts';

/** The key is French and the value is English. */
type Words = readonly (readonly [key: string, value: string])[];

/** Dashes separate the three forms, because with commas any one of them would be a right answer. */
const VERBS: Words = [
  ['être', 'be - was/were - been'],
  ['battre', 'beat - beat - beaten'],
  ['devenir', 'become - became - become'],
  ['commencer ; débuter', 'begin - began - begun'],
  ['mordre', 'bite - bit - bitten'],
  ['souffler', 'blow - blew - blown'],
  ['casser ; briser', 'break - broke - broken'],
  ['apporter ; amener', 'bring - brought - brought'],
  ['construire ; bâtir', 'build - built - built'],
  ['acheter', 'buy - bought - bought'],
  ['attraper', 'catch - caught - caught'],
  ['choisir', 'choose - chose - chosen'],
  ['venir', 'come - came - come'],
  ['coûter', 'cost - cost - cost'],
  ['couper', 'cut - cut - cut'],
  ['creuser', 'dig - dug - dug'],
  ['faire (une action)', 'do - did - done'],
  ['dessiner', 'draw - drew - drawn'],
  ['boire', 'drink - drank - drunk'],
  ['conduire', 'drive - drove - driven'],
  ['manger', 'eat - ate - eaten'],
  ['tomber', 'fall - fell - fallen'],
  ['nourrir', 'feed - fed - fed'],
  ['ressentir ; (se) sentir', 'feel - felt - felt'],
  ['se battre ; combattre', 'fight - fought - fought'],
  ['trouver', 'find - found - found'],
  ['voler (dans les airs)', 'fly - flew - flown'],
  ['oublier', 'forget - forgot - forgotten'],
  ['pardonner', 'forgive - forgave - forgiven'],
  ['geler', 'freeze - froze - frozen'],
  ['obtenir ; recevoir', 'get - got - got(ten)'],
  ['donner', 'give - gave - given'],
  ['aller', 'go - went - gone'],
  ['grandir ; pousser', 'grow - grew - grown'],
  ['avoir', 'have - had - had'],
  ['entendre', 'hear - heard - heard'],
  ['(se) cacher', 'hide - hid - hidden'],
  ['frapper ; heurter', 'hit - hit - hit'],
  ['tenir', 'hold - held - held'],
  ['blesser ; faire mal', 'hurt - hurt - hurt'],
  ['garder ; conserver', 'keep - kept - kept'],
  ['savoir ; connaître', 'know - knew - known'],
  ['mener ; diriger', 'lead - led - led'],
  ['partir ; quitter ; laisser (derrière soi)', 'leave - left - left'],
  ['prêter', 'lend - lent - lent'],
  ['laisser (faire) ; permettre', 'let - let - let'],
  ['perdre', 'lose - lost - lost'],
  ['fabriquer ; faire (un objet)', 'make - made - made'],
  ['signifier ; vouloir dire', 'mean - meant - meant'],
  ['rencontrer', 'meet - met - met'],
  ['payer', 'pay - paid - paid'],
  ['mettre ; poser', 'put - put - put'],
  ['lire', 'read - read - read'],
  ['monter (à cheval) ; faire du vélo', 'ride - rode - ridden'],
  ['sonner', 'ring - rang - rung'],
  ['courir', 'run - ran - run'],
  ['dire (quelque chose)', 'say - said - said'],
  ['voir', 'see - saw - seen'],
  ['vendre', 'sell - sold - sold'],
  ['envoyer', 'send - sent - sent'],
  ['secouer', 'shake - shook - shaken'],
  ['tirer (avec une arme)', 'shoot - shot - shot'],
  ['montrer', 'show - showed - shown'],
  ['fermer', 'shut - shut - shut'],
  ['chanter', 'sing - sang - sung'],
  ["être assis(e) ; s'asseoir", 'sit - sat - sat'],
  ['dormir', 'sleep - slept - slept'],
  ['parler', 'speak - spoke - spoken'],
  ['dépenser ; passer (du temps)', 'spend - spent - spent'],
  ['être debout ; se tenir debout', 'stand - stood - stood'],
  ['dérober ; voler (un objet)', 'steal - stole - stolen'],
  ['nager', 'swim - swam - swum'],
  ['prendre', 'take - took - taken'],
  ['enseigner', 'teach - taught - taught'],
  ["raconter ; dire (à quelqu'un)", 'tell - told - told'],
  ['penser ; réfléchir', 'think - thought - thought'],
  ['lancer ; jeter', 'throw - threw - thrown'],
  ['comprendre', 'understand - understood - understood'],
  ['(se) réveiller', 'wake (up) - woke (up) - woken (up)'],
  ['porter (un vêtement)', 'wear - wore - worn'],
  ['gagner', 'win - won - won'],
  ['écrire', 'write - wrote - written'],
];

/** English nouns come with "the", so that the learner knows to answer with « le » or « la », not « un » or « une ». */
const EVERYDAY: Words = [
  ['bonjour ; salut', 'hello ; hi ; good morning'],
  ['au revoir', 'goodbye ; bye'],
  ['merci', 'thank you ; thanks'],
  ["s'il te plaît ; s'il vous plaît", 'please'],
  ["aujourd'hui", 'today'],
  ['demain', 'tomorrow'],
  ['hier', 'yesterday'],
  ['toujours', 'always'],
  ['jamais', 'never'],
  ['souvent', 'often'],
  ['la maison', 'the house ; the home'],
  ['la cuisine', 'the kitchen'],
  ['la chambre', 'the bedroom ; the room'],
  ['la porte', 'the door'],
  ['la fenêtre', 'the window'],
  ['la chaise', 'the chair'],
  ['le lit', 'the bed'],
  ['la clé ; la clef', 'the key'],
  ['le jardin', 'the garden ; the yard'],
  ['la mère', 'the mother'],
  ['le père', 'the father'],
  ['la sœur', 'the sister'],
  ['le frère', 'the brother'],
  ['la fille', 'the girl ; the daughter'],
  ['le garçon', 'the boy'],
  ['le chien', 'the dog'],
  ['le chat', 'the cat'],
  ['le cheval', 'the horse'],
  ['le poisson', 'the fish'],
  ['le pain', 'the bread'],
  ['le lait', 'the milk'],
  ['le fromage', 'the cheese'],
  ['la pomme', 'the apple'],
  ['la viande', 'the meat'],
  ['le beurre', 'the butter'],
  ['le couteau', 'the knife'],
  ['la fourchette', 'the fork'],
  ['le petit déjeuner', 'the breakfast'],
  ['la rue', 'the street'],
  ['la ville', 'the town ; the city'],
  ["la voiture ; l'auto(mobile)", 'the car'],
  ['le vélo ; la bicyclette', 'the bike ; the bicycle'],
  ['le magasin ; la boutique', 'the shop ; the store'],
  ['la plage', 'the beach'],
  ['la mer', 'the sea'],
  ['le soleil', 'the sun'],
  ['la pluie', 'the rain'],
  ['la neige', 'the snow'],
  ['le matin', 'the morning'],
  ['la nuit', 'the night'],
  ['la semaine', 'the week'],
  ['le mois', 'the month'],
  ['la tête', 'the head'],
  ['la main', 'the hand'],
  ['le pied', 'the foot'],
  ['le livre', 'the book'],
  ['le stylo', 'the pen'],
  ['le sac', 'the bag'],
  ['la chaussure', 'the shoe'],
  ['le manteau', 'the coat'],
  ['manger', 'to eat'],
  ['boire', 'to drink'],
  ['dormir', 'to sleep'],
  ['marcher', 'to walk'],
  ['travailler', 'to work'],
  ['jouer', 'to play'],
  ['écouter', 'to listen (to)'],
  ['acheter', 'to buy'],
  ['ouvrir', 'to open'],
  ['attendre', 'to wait (for)'],
  ['aider', 'to help'],
  ['apprendre', 'to learn'],
  ['grand(e)', 'big ; tall ; large'],
  ['petit(e)', 'small ; little ; short'],
  ['chaud(e)', 'hot ; warm'],
  ['froid(e)', 'cold'],
  ['facile', 'easy'],
  ['jeune', 'young'],
  ['fatigué(e)', 'tired'],
  ['heureux ; heureuse ; content(e)', 'happy'],
];

/** Terms rather than definitions, so that either side can be typed. */
const COMPUTING: Words = [
  ['un ordinateur', 'a computer'],
  ['un (ordinateur) portable', 'a laptop'],
  ['un clavier', 'a keyboard'],
  ['une touche (du clavier)', 'a key (on a keyboard)'],
  ['une souris', 'a mouse'],
  ['un écran', 'a screen ; a monitor ; a display'],
  ['une imprimante', 'a printer'],
  ['un haut-parleur ; une enceinte', 'a speaker ; a loudspeaker'],
  ['un casque (audio)', 'headphones ; a headset'],
  ['un disque dur', 'a hard drive ; a hard disk'],
  ['une carte mère', 'a motherboard'],
  ['un processeur', 'a processor ; a CPU'],
  ['la mémoire vive ; la RAM', 'RAM ; random-access memory'],
  ['un octet', 'a byte'],
  ['un capteur', 'a sensor'],
  ['le matériel', 'hardware'],
  ['un logiciel', '(a piece of) software ; a program'],
  ["un système d'exploitation", 'an operating system'],
  ['un fichier', 'a file'],
  ['un dossier ; un répertoire', 'a folder ; a directory'],
  ['la corbeille', 'the recycle bin ; the trash (can) ; the bin'],
  ['le bureau', 'the desktop'],
  ['une fenêtre', 'a window'],
  ['un onglet', 'a tab'],
  ['un raccourci', 'a shortcut'],
  ["une capture d'écran", 'a screenshot'],
  ['un tableur', 'a spreadsheet (program)'],
  ['un traitement de texte', 'a word processor'],
  ['une police (de caractères)', 'a font ; a typeface'],
  ['une mise à jour', 'an update'],
  ['une sauvegarde', 'a backup'],
  ['un réseau', 'a network'],
  ['un serveur', 'a server'],
  ['un navigateur (web)', 'a (web) browser'],
  ['un moteur de recherche', 'a search engine'],
  ['un lien', 'a (hyper)link'],
  ["une page d'accueil", 'a home page'],
  ['un courriel ; un e-mail ; un mail', 'an email'],
  ['une pièce jointe', 'an attachment'],
  ['un mot de passe', 'a password'],
  ["un nom d'utilisateur ; un identifiant", 'a username'],
  ['un pare-feu', 'a firewall'],
  ['le chiffrement', 'encryption'],
  ["l'hameçonnage ; le phishing", 'phishing'],
  ['les données', 'data'],
  ['une base de données', 'a database'],
  ['une requête', 'a query ; a request'],
  ['un algorithme', 'an algorithm'],
  ['un langage de programmation', 'a programming language'],
  ['une boucle', 'a loop'],
  ['une fonction', 'a function'],
  ['un tableau (en programmation)', 'an array'],
  ['un dictionnaire', 'a dictionary'],
  ["une clé (d'un dictionnaire)", 'a key (in a dictionary)'],
  ['une valeur', 'a value'],
  ['un indice ; un index', 'an index'],
  ['une chaîne (de caractères)', 'a string'],
  ['un (nombre) entier', 'an integer'],
  ['un booléen', 'a Boolean'],
  ['une pile', 'a stack'],
  ["une file (d'attente)", 'a queue'],
  ['un arbre', 'a tree'],
  ['un nœud', 'a node'],
  ['une affectation', 'an assignment'],
  ['un bogue ; un bug', 'a bug'],
  ['enregistrer ; sauvegarder', 'to save'],
  ['supprimer ; effacer', 'to delete ; to erase ; to remove'],
  ['copier', 'to copy'],
  ['coller', 'to paste'],
  ['annuler', 'to undo ; to cancel'],
  ['imprimer', 'to print'],
  ['télécharger', 'to download'],
  ['téléverser ; mettre en ligne', 'to upload'],
  ['se connecter', 'to log in ; to sign in ; to log on'],
  ['redémarrer', 'to restart ; to reboot'],
  ['partager', 'to share'],
  ['trier', 'to sort'],
  ['exécuter (un programme) ; lancer', 'to run ; to execute'],
  ['renvoyer (une valeur) ; retourner', 'to return'],
  ['déboguer ; débugger', 'to debug'],
];

interface Starter {
  readonly id: 'verbs' | 'everyday' | 'computing';
  readonly name: { readonly fr: string; readonly en: string };
  readonly entries: Words;
}

export const STARTERS: readonly Starter[] = [
  { id: 'verbs', name: { fr: 'Verbes irréguliers anglais', en: 'English irregular verbs' }, entries: VERBS },
  {
    id: 'everyday',
    name: { fr: 'Français et anglais du quotidien', en: 'Everyday French and English' },
    entries: EVERYDAY,
  },
  { id: 'computing', name: { fr: "Vocabulaire de l'informatique", en: 'Computing vocabulary' }, entries: COMPUTING },
];

function toDictionary({ id, name, entries }: Starter): Dictionary {
  return {
    ...blankDictionary(`starter${id}`, STARTERS_OWNER),
    name: name.fr,
    size: entries.length,
    first_free: entries.length,
    characters: characterCount(entries.map(([key, value]) => ({ key, value }))),
    // A hash of the words, so that a release that changes one is noticed.
    revision: createHash('sha256').update(JSON.stringify(entries)).digest().readUInt32BE(),
  };
}

const SHIPPED = STARTERS.map((starter) => ({ starter, dictionary: toDictionary(starter) }));

/** These can be listed without the database, but their entries can be read only after `installStarters`. */
export const STARTER_LISTS: readonly List[] = SHIPPED.map(({ dictionary }) => ({ dictionary, authorName: '' }));

export function starterWithId(dictionaryId: string): Starter | undefined {
  return SHIPPED.find(({ dictionary }) => dictionary.id === dictionaryId)?.starter;
}

async function outdatedStarters(db: Reader): Promise<typeof SHIPPED> {
  const stored = (await publishedLists(db, STARTERS_ECONOMY_ID)).map(({ dictionary }) => dictionary);
  return SHIPPED.filter(
    ({ dictionary }) => !stored.some(({ id, revision }) => id === dictionary.id && revision === dictionary.revision),
  );
}

/** Stores them on first use, and again after a release has changed one. */
export async function installStarters({ db, write, now }: Context): Promise<void> {
  if ((await outdatedStarters(db)).length === 0) return;
  await write([`member:${STARTERS_OWNER}`], async (tx) => {
    for (const { starter, dictionary } of await outdatedStarters(tx)) {
      const { id, revision } = dictionary;
      const entries = starter.entries.map(([key, value], slot) => ({
        ...indexEntry({ key, value }),
        id: `${starter.id}${slot}`,
        slot,
        revision,
      }));
      await deleteEntries(tx, await entriesFrom(tx, dictionary));
      await rewriteEntries(
        { tx, now },
        { ...dictionary, size: 0, first_free: 0, characters: 0 },
        { out: [], in: entries },
      );
      await savePublication(tx, { dictionary_id: id, realm_id: STARTERS_ECONOMY_ID, author_name: '', at: now });
    }
  });
}
