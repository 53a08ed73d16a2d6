/** The most of each effect that leaves a duel on its usual scale: what the first items of the shop give. */
export const LIGHT_GEAR = { attack: 3, armour: 2, dodge: 25 } as const;
/** What each point past that, in either bag, adds to the heaviest blow. */
export const BLOW_PER_POINT = { attack: 3, armour: 1 } as const;
/** With heavy gear, health is what this many lost rounds cost on average. */
export const ROUNDS_OF_HEALTH = 5.5;
