// Hosting and answering a quiz on five animals.

import type { Message } from '../../playground/discord/index.ts';
import { buttons, offers, read, type Member } from './member.ts';
import { put } from './steps.ts';

export const ANIMALS: Record<string, string> = {
  chat: 'kitten',
  chien: 'puppy',
  cheval: 'horse',
  souris: 'mouse',
  lapin: 'rabbit',
};

export async function fill(host: Member, words = ANIMALS, nom = 'Animaux') {
  await host.run('dico ouvrir', { nom });
  for (const [key, value] of Object.entries(words)) await put(host, key, value);
}

export async function openLobby(host: Member, options: Parameters<Member['run']>[1] = {}) {
  return (await host.run('quiz', { dico: 'Animaux', ...options })).message;
}

export function promptIn(quiz: Message) {
  const prompt = /Question \d+ sur \d+\n(.*)/.exec(read(quiz))?.[1];
  if (prompt === undefined) throw new Error(`No question in:\n${read(quiz)}`);
  return prompt;
}

export const solutionTo = (quiz: Message, words = ANIMALS) => words[promptIn(quiz)]!;

export async function write(player: Member, quiz: Message, reponse: string) {
  const form = await player.press(quiz, 'Répondre');
  return form.modal ? player.submit(form, { reponse }) : form;
}

/** Answers the open question of a quiz on `ANIMALS`, in either mode. */
export function answer(player: Member, quiz: Message, isRight = true) {
  const solution = solutionTo(quiz);
  if (offers(quiz, 'Répondre')) return write(player, quiz, isRight ? solution : 'zzz');
  const choices = buttons(quiz).filter(({ custom_id }) => custom_id!.startsWith('quiz-choose'));
  return player.click(quiz, choices.find(({ label }) => (label === solution) === isRight)!.custom_id!);
}

/** The cells of « Résultats », for names and prompts that need no quotes. */
export async function resultsOf(host: Member, message: Message) {
  const { files } = await host.press(message, 'Résultats');
  const lines = String(files[0]!.bytes).slice(1).split('\r\n').slice(0, -1);
  return lines.map((line) => line.split(';'));
}
