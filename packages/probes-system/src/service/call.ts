import { A_DURATION, asList, type Call, DURATION, defineCall, refuse, secondsOf } from '@niwa/kind';
import * as z from 'zod';

/** What was found on the machine is known by its bytes, and has none of these. */
export type Job = {
  program?: string[];
  interval?: string;
  calendar?: Record<string, number>;
  keepalive?: boolean;
  at_login?: boolean;
  env?: Record<string, string>;
  directory?: string;
  logs?: string;
};

export const spec: z.ZodType<Job> = z.object({
  program: z.array(z.string()).optional(),
  interval: z.string().optional(),
  calendar: z.record(z.string(), z.number()).optional(),
  keepalive: z.boolean().optional(),
  at_login: z.boolean().optional(),
  env: z.record(z.string(), z.string()).optional(),
  directory: z.string().optional(),
  logs: z.string().optional(),
});

const within = (least: number, most: number): z.ZodOptional<z.ZodInt> => {
  const expected = `a whole number from ${least} to ${most}`;
  return z.int(expected).min(least, expected).max(most, expected).optional();
};
const hasEntries = (table: object): boolean => Object.keys(table).length > 0;

const text = z.string().regex(/^[^\0]*$/, 'some text');
const A_FOLDER = 'a folder from "~/" or "/"';

const options = z.strictObject({
  label: z
    .string()
    .regex(/^[A-Za-z0-9][A-Za-z0-9-]*(\.[A-Za-z0-9-]+)+$/, 'a label such as "org.example.backup"'),
  program: z.preprocess(asList, z.array(text).min(1, 'a program and its arguments')),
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
  at_login: z.boolean().optional(),
  env: z
    .record(z.string(), text)
    .refine(
      (table) => Object.keys(table).every((name) => /^[A-Za-z_]\w*$/.test(name)),
      'variables with names of letters, digits and "_"',
    )
    .optional(),
  directory: z
    .string()
    .regex(/^~?\/[^\0]*$/, A_FOLDER)
    .optional(),
  logs: z
    .string()
    .regex(/^~?\/[^\0]+$/, A_FOLDER)
    .optional(),
});

export const call: Call<Job> = defineCall({
  name: 'service',
  doc: 'A launchd agent or a systemd user unit, with one of `interval`, `calendar` and `keepalive`, or `at_login`, or both.',
  parameters: () => ({ options }),
  invoke(scope, { options: { label, ...spec } }) {
    const schedules = ['interval', 'calendar', 'keepalive'].filter((name) => name in spec);
    if (schedules.length > 1 || (schedules.length === 0 && !spec.at_login)) {
      refuse({
        message: 'niwa.service takes exactly one of "interval", "calendar" and "keepalive"',
        remedy: 'For a program that only runs as you log in, give at_login = true.',
      });
    }
    return { result: scope.declare({ kind: 'service', key: label, spec }) };
  },
});
