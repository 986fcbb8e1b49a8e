// Every report, diagnostic and problem leaves the SDK through here, whoever wrote its words.
import { type CredentialScan, type Diagnostic, isDict, MASK } from '@niwa/model';
import { isUnfitToShow, maskCredentials } from '@niwa/secrets/mask';

export { maskCredentials };

/** A copy of a report with a mask for each secret, in whichever field it stands. */
export function maskedReport<Report>(scan: Pick<CredentialScan, 'mask'>, report: Report): Report {
  const walk = (value: unknown): unknown => {
    if (typeof value === 'string') return scan.mask(value);
    if (Array.isArray(value)) return value.map(walk);
    if (!isDict(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [scan.mask(key), walk(item)]),
    );
  };
  // One look at the whole is far quicker than one at each field, and nearly always finds nothing.
  const whole = textsIn(report).join('\n');
  return scan.mask(whole) === whole ? report : (walk(report) as Report);
}

function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (Array.isArray(value)) for (const item of value) textsIn(item, texts);
  else if (isDict(value)) textsIn(Object.entries(value), texts);
  return texts;
}

/** With a mask for whatever looks like a credential. */
export function masked(diagnostic: Diagnostic): Diagnostic;
export function masked(diagnostic: Diagnostic | undefined): Diagnostic | undefined;
export function masked(diagnostic: Diagnostic | undefined): Diagnostic | undefined {
  if (!diagnostic) return undefined;
  const { echo, ...rest } = diagnostic;
  const { message, output, remedy, mark } = rest;
  const hides = echo && isUnfitToShow(echo.name, echo.value);
  return {
    ...rest,
    message: maskCredentials(hides ? message.replace(echo.words, `a string ${MASK}`) : message),
    output: output && maskCredentials(output),
    remedy: remedy && maskCredentials(remedy),
    mark: hides && mark === echo.value ? undefined : mark,
  };
}
