import type { Request } from '../../src/discord/request.ts';
import { refusal, type View } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { drawnHere } from '../hints.ts';

export type Refusal = keyof Texts['quiz']['refusals'];

export function refusalView(request: Request, kind: Refusal): Promise<View> {
  return drawnHere(request, ({ link }, words) => refusal(words(link)), request.t.quiz.refusals[kind]);
}

export async function refuse(request: Request, kind: Refusal): Promise<void> {
  return request.respond.privately(await refusalView(request, kind));
}
