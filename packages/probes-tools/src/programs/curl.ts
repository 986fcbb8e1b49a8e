import { type Command, type Completion, lastLines, type Machine } from '@niwa/model';
import { connectionLines } from './curlrc.ts';

export const DOWNLOAD_SECONDS: number = 30 * 60;
/** curl's statuses for a transfer that ended early. */
const CUT_SHORT = [18, 56, 92];

/** Settings go in on standard input, as they may hold a password and anyone can read a command line. */
export function curl(machine: Machine, seconds: number, settings: Record<string, string>): Command {
  const args = [
    '--disable',
    '--config',
    '-',
    '--silent',
    '--show-error',
    '--location',
    '--globoff',
    '--user-agent',
    'niwa',
    '--dump-header',
    '-',
  ];
  const lines = Object.entries(settings).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  const input = [...connectionLines(machine), ...lines, ''].join('\n');
  return { program: 'curl', args, seconds, input };
}

/** curl prints the headers of each redirect in turn, and then the body. */
export function splitResponse(output: string): { code: number; headers: string; body: string } {
  let [headers, body] = ['', output];
  while (body.startsWith('HTTP/') && body.includes('\r\n\r\n')) {
    const end = body.indexOf('\r\n\r\n');
    [headers, body] = [body.slice(0, end), body.slice(end + 4)];
  }
  return { code: Number(/^HTTP\/\S+ (\d+)/.exec(headers)?.[1]), headers, body };
}

/** Why curl has no whole answer, if it has none. */
export function transferFault({
  code,
  failure,
  stderr,
}: Completion): { cause: string; isCut: boolean } | undefined {
  if (!failure) return undefined;
  const cause = lastLines(stderr)?.split('\n')[0] ?? failure;
  return { cause, isCut: code !== undefined && CUT_SHORT.includes(code) };
}
