import { createMachine, type MachineOptions } from '@niwa/machine';
import {
  type Diagnostic,
  formatLocation,
  type Location,
  type Machine,
  NiwaError,
  problemOf,
  systemCode,
} from '@niwa/model';
import { maskedLines } from '@niwa/secrets/mask';
import type { Failure, Message } from './library/reports.ts';
import { maskCredentials, masked } from './masking.ts';

/** How many lines of a call are quoted, from its first. */
const MOST_CALL_LINES = 40;

/** A diagnostic, with the config's text from each of its places on. Credentials are masked. */
export interface Quoted extends Diagnostic {
  readonly source: readonly string[];
  readonly relatedSource: readonly string[];
}

function sourceLines(machine: Machine | undefined, file: string): string[] {
  try {
    const bytes = machine?.files.read(`${machine.paths.config}/${file}`);
    if (!bytes || bytes.includes(0)) return [];
    return maskedLines(bytes).map((line) => line.replaceAll('\t', '  '));
  } catch {
    return [];
  }
}

export function quote(machine: Machine | undefined, diagnostics: readonly Diagnostic[]): Quoted[] {
  const sources = new Map<string, string[]>();
  const from = (location: Location | undefined): string[] => {
    if (!location) return [];
    const source = sources.get(location.file) ?? sourceLines(machine, location.file);
    sources.set(location.file, source);
    return source.slice(location.line - 1, location.line - 1 + MOST_CALL_LINES);
  };
  return diagnostics.map((each) => ({
    ...masked(each),
    source: each.secret ? [] : from(each.location),
    relatedSource: from(each.related),
  }));
}

export function placeOf(location: Location | undefined): string | null {
  return location ? formatLocation(location) : null;
}

export function messageOf(diagnostic: Diagnostic): Message {
  const { location, message, output, related, remedy } = masked(diagnostic);
  return {
    location: placeOf(location),
    message,
    output,
    related: related && formatLocation(related),
    remedy: remedy ?? null,
  };
}

export function usageError(message: string, remedy?: string): NiwaError {
  return new NiwaError('usage', { message, remedy });
}

export function needsConsent(verb: string): NiwaError {
  return usageError(
    `${verb} has changes to make, and no terminal to ask on; nothing was changed`,
    'Run the same command with --yes.',
  );
}

export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof NiwaError) return error.diagnostics;
  if (systemCode(error)) return [problemOf(error)];
  return [
    {
      message: `niwa ran into a bug of its own: ${problemOf(error).message}`,
      remedy: 'Run it again with --debug, and report what that prints.',
    },
  ];
}

/** Any exception, as a report. */
export function failureOf(error: unknown): Failure {
  const diagnostics = diagnosticsOf(error).map(messageOf);
  return {
    code: error instanceof NiwaError ? error.code : 'machine',
    diagnostics,
    message: diagnostics[0]?.message,
  };
}

/** Source lines come from the config repo, but the failure may be that there is no finding it. */
export function quoteFailure(options: MachineOptions, error: unknown): Quoted[] {
  try {
    return quote(createMachine(options), diagnosticsOf(error));
  } catch {
    return quote(undefined, diagnosticsOf(error));
  }
}

/** For `--debug`. A stack starts with the error's message, which may quote a credential. */
export function stackOf(error: Error): string[] {
  const message =
    error instanceof NiwaError
      ? error.diagnostics.map((each) => masked(each).message).join('\n')
      : error.message;
  return maskCredentials(`${error.stack}`.replace(error.message, () => message)).split('\n');
}
