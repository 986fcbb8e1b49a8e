import { isIP } from 'node:net';
import {
  A_DURATION,
  asList,
  type Call,
  DURATION,
  ITEMS,
  isTable,
  oldCall,
  refuse,
  secondsOf,
} from '@niwa/kind';
import { mergeResults } from '@niwa/model';
import * as z from 'zod';
import { namesSpec } from './hostname.ts';

const text = z.string().regex(/^[^\0]+$/, 'some text');
const within = (least: number, most: number): z.ZodOptional<z.ZodInt> => {
  const expected = `a whole number from ${least} to ${most}`;
  return z.int(expected).min(least, expected).max(most, expected).optional();
};
const hasEntries = (table: object): boolean => Object.keys(table).length > 0;

const service = z.strictObject({
  label: z
    .string()
    .regex(/^[A-Za-z0-9][A-Za-z0-9-]*(\.[A-Za-z0-9-]+)+$/, 'a label such as "org.example.backup"'),
  program: z.preprocess(
    asList,
    z.array(z.string().regex(/^[^\0]*$/, 'some text')).min(1, 'a program and its arguments'),
  ),
  interval: z
    .string(A_DURATION)
    .refine((duration) => DURATION.test(duration) && secondsOf(duration) >= 1, A_DURATION)
    .optional(),
  calendar: z
    .strictObject({
      minute: within(0, 59),
      hour: within(0, 23),
      day: within(1, 31),
      weekday: within(0, 7),
    })
    .refine(hasEntries, 'at least one of minute, hour, day and weekday')
    .optional(),
  keepalive: z.boolean().optional(),
  logs: z
    .string()
    .regex(/^~?\/[^\0]+$/, 'a folder from "~/" or "/"')
    .optional(),
});

const localName = z
  .string()
  .regex(
    /^[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?$/,
    'up to 63 letters, digits and inner hyphens',
  );
const names = z.strictObject({
  name: localName,
  computer_name: z
    .string()
    .regex(/^\P{Cc}+$/u, 'a line of text')
    .optional(),
});

/** The step's text is the table's first item. */
const manual = z.preprocess(
  (table) =>
    isTable(table) && table[ITEMS]?.[0] !== undefined ? { ...table, text: table[ITEMS][0] } : table,
  z.strictObject({ text, open: text.optional(), command: text.optional() }),
);

export const systemCalls: readonly Call[] = [
  oldCall({
    name: 'service',
    type: `(options: {
    label: string,
    program: { string },
    interval: string?,
    calendar: { minute: number?, hour: number?, day: number?, weekday: number? }?,
    keepalive: boolean?,
    logs: string?,
  }) -> Result`,
    doc: 'A launchd agent, with exactly one of `interval`, `calendar` and `keepalive`.',
    parameters: [service],
    invoke(scope, { label, ...spec }) {
      if (['interval', 'calendar', 'keepalive'].filter((name) => name in spec).length !== 1) {
        refuse({
          message: 'niwa.service takes exactly one of "interval", "calendar" and "keepalive"',
        });
      }
      return { result: scope.declare({ kind: 'service', key: label, spec }) };
    },
  }),

  oldCall({
    name: 'hosts',
    type: '(entries: { [string]: string }) -> Result',
    doc: 'Entries in /etc/hosts, each as a name = its address. Other lines are left alone.',
    parameters: [
      z
        .record(z.string(), z.string().refine(isIP, 'an IP address'))
        .refine(hasEntries, 'a table of at least one name = address'),
    ],
    invoke(scope, entries) {
      const results = Object.entries(entries).map(([key, address]) => {
        if (!/^\w[\w.-]*$/.test(key))
          refuse({ message: `"${key}" is not a host's name`, mark: key });
        return scope.declare({ kind: 'hosts', key, spec: { address }, privileged: true });
      });
      return { result: mergeResults(results) };
    },
  }),

  oldCall({
    name: 'hostname',
    type: '(name: string | { name: string, computer_name: string? }) -> Result',
    doc: "The machine's three names. In a table, `name` is HostName and LocalHostName alone.",
    parameters: [z.union([localName, names], 'a name, or a table with one')],
    invoke(scope, given) {
      const spec =
        typeof given === 'string' ? { name: given } : namesSpec(given.name, given.computer_name);
      return { result: scope.declare({ kind: 'hostname', key: '', spec, privileged: true }) };
    },
  }),

  oldCall({
    name: 'login_shell',
    type: '(path: string) -> Result',
    doc: 'Your login shell, which is also listed in /etc/shells.',
    parameters: [z.string().regex(/^\/[^\s#\p{Cc}]+$/u, 'a path from "/", with no spaces')],
    invoke: (scope, path) => ({
      result: scope.declare({ kind: 'login_shell', key: '', spec: { path }, privileged: true }),
    }),
  }),

  oldCall({
    name: 'permission',
    type: '(options: { app: string, needs: string }) -> Result',
    doc: 'A checklist step: a privacy permission, such as "accessibility", that only you can grant.',
    parameters: [z.strictObject({ app: text, needs: text })],
    invoke: (scope, spec) => ({
      result: scope.declare({ kind: 'permission', key: `${spec.app}:${spec.needs}`, spec }),
    }),
  }),

  oldCall({
    name: 'manual',
    type: '(step: { [number]: string, open: string?, command: string? }) -> Result',
    doc: 'A checklist step: its text, and a link or a command to show with it. niwa runs neither.',
    parameters: [manual],
    invoke: (scope, { text: key, ...spec }) => ({
      result: scope.declare({ kind: 'manual', key, spec }),
    }),
  }),
];
