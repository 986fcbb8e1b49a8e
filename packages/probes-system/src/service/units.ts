// A job as systemd's service and timer. A unit is kept as its lines that say something.
import { secondsOf } from '@niwa/kind';
import { isList, NiwaError, type Value } from '@niwa/model';
import type { Job } from './call.ts';
import type { Definition } from './manager.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WORD = /"((?:[^"\\]|\\.)*)"|(\S+)/g;

const withoutSpecifiers = (text: string): string => text.replaceAll('%', '%%');
const withSpecifiers = (text: string): string => text.replaceAll('%%', '%');

function quoted(word: string): string {
  const escaped = withoutSpecifiers(word)
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~\u0080-\u{10ffff}]/gu, (c) => `\\x${Buffer.from(c).toString('hex')}`);
  return `"${escaped}"`;
}

function wordsOf(line: string): string[] {
  return Array.from(withSpecifiers(line).matchAll(WORD), ([, inside = '', bare]) =>
    (bare ?? inside).replace(/\\(?:x(\w\w)|(.))/g, (_, hex?: string, plain?: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : String(plain),
    ),
  );
}

/** systemd has no quoting for a path that is a whole setting. */
function unquoted(path: string): string {
  if (!/[\r\n]/.test(path)) return withoutSpecifiers(path);
  throw new NiwaError('config', {
    message: 'systemd cannot be given a folder with a line break in its name',
    remedy: 'Choose another folder.',
  });
}

/** With both a day and a weekday, launchd runs on either, and so does this. */
function times({ minute = 0, hour, day, weekday }: Record<string, number>): string[] {
  const time = `${hour ?? '*'}:${String(minute).padStart(2, '0')}`;
  return [
    ...(weekday === undefined ? [] : [`${WEEKDAYS[weekday]} *-*-* ${time}`]),
    ...(weekday === undefined || day !== undefined ? [`*-*-${day ?? '*'} ${time}`] : []),
  ];
}

const lines = (...parts: (string | string[] | false | undefined)[]): string[] =>
  parts.flatMap((part) => part || []);

/** `job` has whole paths. Without a schedule there is no timer. */
export function unitsOf(label: string, job: Job): Definition {
  const { program = [], env = {}, directory, interval, calendar, keepalive, at_login, logs } = job;
  const head = ['[Unit]', `Description=${label}`];
  const isTimed = !!(interval || calendar);
  const service = lines(
    head,
    // Like launchd, it goes on trying for ever.
    'StartLimitIntervalSec=0',
    '[Service]',
    // After a colon, "$" is only text.
    `ExecStart=:${program.map(quoted).join(' ')}`,
    Object.keys(env)
      .sort()
      .map((name) => `Environment=${quoted(`${name}=${env[name]}`)}`),
    // The slash keeps a last space or backslash in the name.
    directory && `WorkingDirectory=${unquoted(directory).replace(/\/?$/, '/')}`,
    logs && [
      `StandardOutput=append:${unquoted(logs)}/out.log`,
      `StandardError=append:${unquoted(logs)}/err.log`,
    ],
    keepalive && ['Restart=always', 'RestartSec=10'],
    !isTimed && (keepalive || at_login) && ['[Install]', 'WantedBy=default.target'],
  );
  const seconds = interval && Math.floor(secondsOf(interval));
  const timer = lines(
    head,
    '[Timer]',
    at_login ? 'OnActiveSec=0' : interval && `OnActiveSec=${seconds}`,
    interval && `OnUnitActiveSec=${seconds}`,
    calendar && times(calendar).map((time) => `OnCalendar=${time}`),
    'AccuracySec=1',
    ['[Install]', 'WantedBy=timers.target'],
  );
  return [service, isTimed && timer];
}

function calendarOf(entries: readonly string[]): Record<string, number> | undefined {
  const fields = entries.flatMap((entry) => {
    const [, weekday = '', day, hour, minute] =
      /^(\w+)? ?\*-\*-(\S+) (\S+):(\d+)$/.exec(entry) ?? [];
    return Object.entries({ minute, hour, day, weekday: WEEKDAYS.indexOf(weekday) });
  });
  const given = fields.filter(([, value]) => Number(value) >= 0);
  return entries.length > 0
    ? Object.fromEntries(given.map(([name, value]) => [name, Number(value)]))
    : undefined;
}

export function jobInUnits(definition: Definition): Job {
  const said = definition.flatMap((unit) => (isList(unit) ? unit.map(String) : []));
  const all = (name: string): string[] =>
    said.flatMap((line) => (line.startsWith(`${name}=`) ? line.slice(name.length + 1) : []));
  const one = (name: string): string | undefined => all(name).at(-1);
  const [directory, log, seconds] = ['WorkingDirectory', 'StandardOutput', 'OnUnitActiveSec'].map(
    one,
  );
  const keepalive = one('Restart') === 'always';
  const variables = all('Environment').flatMap(wordsOf);
  return {
    program: wordsOf(one('ExecStart')?.replace(/^:/, '') ?? ''),
    interval: seconds && `${seconds}s`,
    calendar: calendarOf(all('OnCalendar')),
    keepalive: keepalive || undefined,
    at_login:
      one('OnActiveSec') === '0' ||
      (!keepalive && one('WantedBy') === 'default.target') ||
      undefined,
    env: Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s, 2))),
    directory: directory && withSpecifiers(directory).replace(/(?<=.)\/$/, ''),
    logs: log && withSpecifiers(log).replace(/^append:|\/out\.log$/g, ''),
  };
}

/** A plain word means the same with quotes as without. */
function requoted(line: string): string {
  const [, name, words = ''] = /^(ExecStart=:|Environment=)(.*)/.exec(line) ?? [];
  if (!name) return line;
  return name + words.replace(WORD, (word) => (/^[\w@+=:,./-]+$/.test(word) ? `"${word}"` : word));
}

export function parseUnit(bytes: Uint8Array): string[] {
  return new TextDecoder()
    .decode(bytes)
    .split('\n')
    .map((line) => line.trim().replace(/\s*=\s*/, '='))
    .filter((line) => /^[^#;]/.test(line))
    .map(requoted);
}

export function formatUnit(unit: Value): string {
  return `${(isList(unit) ? unit.join('\n') : '').replaceAll('\n[', '\n\n[')}\n`;
}
