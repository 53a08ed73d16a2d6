import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSubmission, send } from './http.ts';
import type { DiscordState } from './state.ts';
import { Refusal } from './refusal.ts';
import { route } from './routes.ts';

/** Answers one HTTP request, late or wrongly if a test asked for it. */
export async function serve(discord: DiscordState, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.sendDate = discord.sendsDate;
  const { method = 'GET', url = '', headers } = request;
  const [rawPath = '', query] = url.split('?');
  const path = unescape(rawPath).replace(/^\/api\/v10/, '');
  try {
    // Browsers send an Origin and bots do not: no web page gets in.
    if (headers.origin !== undefined) throw new Refusal('missingAccess');
    const submission = await readSubmission(request);
    const call = {
      ...submission,
      method,
      path,
      query: new URLSearchParams(query),
      authorization: headers.authorization,
    };
    const fault = discord.sabotage?.(method, path) ?? {};
    if (discord.latencyMs > 0) await sleep(discord.latencyMs);

    let body = fault.afterApplying ? route(discord, call) : undefined;
    if (fault.delayMs) await sleep(fault.delayMs);
    await fault.until;
    if (fault.status)
      return send(response, fault.status, fault.body ?? { code: 0, message: 'Sabotaged' }, fault.headers);
    if (!fault.afterApplying) body = route(discord, call);
    send(response, body === undefined ? 204 : 200, body);
  } catch (error) {
    // A client that hangs up in mid-request was refused nothing.
    if (request.errored) return;
    discord.refusals.push(`${method} ${path}: ${error instanceof Refusal ? error.message : String(error)}`);
    if (error instanceof Refusal) send(response, error.status, error.body);
    else send(response, 500, { code: 0, message: '500: Internal Server Error' });
  }
}
