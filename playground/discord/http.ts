import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Submission } from './chat.ts';
import { parseJson } from './json.ts';
import { Refusal } from './refusal.ts';

const REQUEST_LIMIT = 100 * 1024 * 1024;

export interface Call extends Submission {
  method: string;
  /** Decoded, and without `/api/v10`. */
  path: string;
  query: URLSearchParams;
  authorization: string | undefined;
}

/** Listens on 127.0.0.1 alone, and returns the port. */
export async function listenOnLoopback(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

export async function closeServer(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

export function readBytes(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(new Refusal('tooLarge'));
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

function jsonOf(json: string): unknown {
  const body = parseJson(json);
  if (body === undefined) throw new Refusal('invalidJson');
  return body;
}

export async function readSubmission(request: IncomingMessage): Promise<Submission> {
  const bytes = await readBytes(request, REQUEST_LIMIT);
  const type = request.headers['content-type'] ?? '';
  const submission: Submission = { body: undefined, files: new Map() };
  if (!type.startsWith('multipart/'))
    return bytes.length > 0 ? { ...submission, body: jsonOf(bytes.toString()) } : submission;
  for (const [name, part] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
    if (typeof part === 'string') submission.body = jsonOf(part);
    else
      submission.files.set(name.replace(/\D/g, ''), {
        filename: part.name,
        bytes: Buffer.from(await part.arrayBuffer()),
      });
  }
  return submission;
}

/** Sends bytes as they are, anything else as JSON, and nothing for undefined. */
export function send(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  if (body === undefined || body instanceof Uint8Array) response.writeHead(status, headers).end(body);
  else response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
