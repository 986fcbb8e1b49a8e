// Every diagnostic and problem leaves the SDK through here, whoever wrote its words.
import { type Diagnostic, MASK } from '@niwa/model';
import { isUnfitToShow, maskCredentials } from '@niwa/secrets/mask';

export { maskCredentials };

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
