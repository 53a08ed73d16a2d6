import { bearersOf, fold } from '../../text/normalise.ts';

/** What people call places whose zone has another name, or that Intl lists under an old one. The first are offered first. */
const ALSO_CALLED: Readonly<Record<string, readonly string[]>> = {
  'Europe/Paris': ['France'],
  'Europe/Brussels': ['Bruxelles', 'Belgique', 'Belgium'],
  'Europe/Zurich': ['Genève', 'Geneva', 'Suisse', 'Switzerland'],
  'America/Toronto': ['Montréal', 'Québec', 'Ottawa'],
  'Europe/London': ['Londres'],
  'Africa/Casablanca': ['Maroc', 'Morocco', 'Rabat'],
  'Africa/Algiers': ['Alger', 'Algérie', 'Algeria'],
  'Africa/Tunis': ['Tunisie', 'Tunisia'],
  'Africa/Dakar': ['Sénégal'],
  'Africa/Abidjan': ["Côte d'Ivoire"],
  'America/Guadeloupe': [],
  'America/Martinique': [],
  'America/Cayenne': ['Guyane'],
  'Indian/Reunion': ['La Réunion'],
  'Pacific/Noumea': ['Nouvelle-Calédonie'],
  'Pacific/Tahiti': ['Polynésie', 'Papeete'],
  UTC: [],
  'Asia/Beirut': ['Beyrouth', 'Liban'],
  'Asia/Shanghai': ['Pékin', 'Beijing'],
  'Asia/Kolkata': ['Calcutta', 'Delhi'],
  'Asia/Ho_Chi_Minh': ['Saigon', 'Hanoï'],
  'Europe/Kyiv': ['Kiev'],
};
const OLD_NAMES = new Set(['Asia/Calcutta', 'Asia/Saigon', 'Europe/Kiev']);

function allZones(): string[] {
  const listed = Intl.supportedValuesOf('timeZone').filter((zone) => !OLD_NAMES.has(zone));
  return [...new Set([...Object.keys(ALSO_CALLED), ...listed])];
}

const namesOf = (zone: string): string[] => [zone, zone.replace(/.*\//, ''), ...(ALSO_CALLED[zone] ?? [])];
const loosely = (name: string): string => fold(name).replace(/[ _-]+/g, ' ');

/** The usual spelling of any name that Intl accepts, or of the zone of a city. */
export function zoneNamed(typed: string): string | undefined {
  const name = typed.trim();
  const [zone, namesake] = bearersOf(name, allZones(), namesOf, [loosely]);
  if (zone && !namesake) return zone;
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** The zone that this names if any, then those with a name that starts with it, then those with one that holds it. */
export function zonesLike(typed: string): string[] {
  const wanted = loosely(typed);
  const zones = allZones().map((zone) => ({ zone, names: namesOf(zone).map(loosely) }));
  const starting = zones.filter(({ names }) => names.some((name) => name.startsWith(wanted)));
  const holding = zones.filter(({ names }) => names.some((name) => name.includes(wanted)));
  return [...new Set([zoneNamed(typed) ?? [], [...starting, ...holding].map(({ zone }) => zone)].flat())];
}
