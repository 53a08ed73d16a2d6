import { IGNORED_REMINDER_LIMIT } from '../../limits/reminders.ts';
import type { Link } from '../../text/grammar.ts';
import { count, number, quoted } from './grammar.ts';

const atHour = (hour: number): string => `${hour}\u00a0h`;

export const reminders = {
  settings: {
    title: '### ⚙️ Tes réglages de révision',
    saved: "✅ C'est noté.",
    newCards: (cards: number) => `🆕 Nouvelles cartes par jour : **${number(cards)}**`,
    zone: (zone: string, time: string) => `🌍 Fuseau horaire : ${zone} (il y est ${time})`,
    reminder: (hour: number) => `🔔 Rappel : à **${atHour(hour)}**, les jours où des cartes t'attendent`,
    noReminder: '🔕 Rappel : **aucun**',
    stoppedBy: {
      refusal: "Discord a refusé le dernier : tes messages privés m'étaient fermés.",
      silence: `Je les ai arrêtés après ${IGNORED_REMINDER_LIMIT} rappels sans révision.`,
    },
    trialSent: "Je viens de t'envoyer un essai en message privé.",
    howTo: (link: Link) =>
      `Pour les changer : ${link('dico reglages')} avec ${link.option('dico reglages nouvelles', 10)}, ${link.option('dico reglages rappel', 18)} ou ${link.option('dico reglages fuseau')}.`,
    unknownZone: (typed: string) =>
      `Je ne connais pas le fuseau ${quoted(typed)}. Tape le nom d'une grande ville proche, puis choisis dans la liste : Europe/Paris, par exemple. Rien n'a changé.`,
    outOfRange: (option: string, least: number, most: number) =>
      `${option} attend un nombre entier de ${number(least)} à ${number(most)}. Rien n'a changé.`,
    refused: (link: Link, hour: number) =>
      `Discord refuse que je t'écrive en privé : **tu n'auras pas de rappel**. Dans le menu d'un serveur où je suis, ouvre ${quoted('Paramètres de confidentialité')} et autorise les messages privés. Vérifie aussi que tu ne m'as pas bloqué, puis refais ${link('dico reglages')} ${link.option('dico reglages rappel', hour)}.`,
    unanswered: "Discord n'a pas pris mon message d'essai, et **ton rappel n'a pas changé**. Réessaie dans une minute.",
  },
  trial: (hour: number, zone: string) =>
    `🔔 **Ceci est un essai.** Je t'écrirai ici à **${atHour(hour)}** (${zone}), les jours où des cartes t'attendent et où tu n'as pas encore révisé.`,
  due: (cards: number) => `🔔 Tu as **${count(cards, 'carte')}** à revoir aujourd'hui.`,
  deck: (cards: number, isReversed: boolean) => `${count(cards, 'carte')}${isReversed ? ', valeur → clé' : ''}`,
  last: `C'est mon ${IGNORED_REMINDER_LIMIT}ᵉ rappel sans révision, et le dernier : si tu ne révises pas d'ici demain, j'arrête de t'écrire.`,
  revise: 'Réviser',
  stop: 'Arrêter les rappels',
  stopped: (link: Link) =>
    `🔕 Je ne t'enverrai plus de rappel. Pour en recevoir de nouveau : ${link('dico reglages')} ${link.option('dico reglages rappel', 18)}.`,
};
