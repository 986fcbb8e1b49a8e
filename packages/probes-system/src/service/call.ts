import { A_DURATION, asList, type Call, DURATION, defineCall, refuse, secondsOf } from '@niwa/kind';
import * as z from 'zod';

/** What was found on the machine is known by its bytes, and has none of these. */
export type Job = {
  program?: string[];
  interval?: string;
  calendar?: Record<string, number>;
  keepalive?: boolean;
  logs?: string;
};

export const spec: z.ZodType<Job> = z.object({
  program: z.array(z.string()).optional(),
  interval: z.string().optional(),
  calendar: z.record(z.string(), z.number()).optional(),
  keepalive: z.boolean().optional(),
  logs: z.string().optional(),
});

const within = (least: number, most: number): z.ZodOptional<z.ZodInt> => {
  const expected = `a whole number from ${least} to ${most}`;
  return z.int(expected).min(least, expected).max(most, expected).optional();
};
const hasEntries = (table: object): boolean => Object.keys(table).length > 0;

const options = z.strictObject({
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

export const call: Call<Job> = defineCall({
  name: 'service',
  doc: 'A launchd agent, with exactly one of `interval`, `calendar` and `keepalive`.',
  parameters: { options },
  invoke(scope, { options: { label, ...spec } }) {
    if (['interval', 'calendar', 'keepalive'].filter((name) => name in spec).length !== 1) {
      refuse({
        message: 'niwa.service takes exactly one of "interval", "calendar" and "keepalive"',
      });
    }
    return { result: scope.declare({ kind: 'service', key: label, spec }) };
  },
});
