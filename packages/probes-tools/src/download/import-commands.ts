import { posix } from 'node:path';
import {
  type Invocation,
  type Line,
  lasting,
  notCarried,
  parseOptions,
  type Translator,
} from '@niwa/kind/importing';
import { DOWNLOAD } from './spec.ts';

/** `curl -o` and `wget -O`, and a `chmod` of what they have fetched. */
export function commands(): Record<string, Translator> {
  const addresses = new Map<string, string>();

  function lineFor(target: string, url: string, mode?: string): Line {
    addresses.set(target, url);
    const form = { call: DOWNLOAD, args: [target], fields: { url, ...(mode && { mode }) } };
    const caveat = 'it stays as `niwa update` pins it';
    return {
      topic: 'dotfiles',
      key: target,
      fills: target,
      brings: [posix.basename(target)],
      caveat,
      form,
    };
  }

  function fetched(
    { asRoot, path }: Invocation,
    [url, other]: readonly string[],
    file?: string,
  ): Line[] | undefined {
    if (
      url === undefined ||
      other !== undefined ||
      file === undefined ||
      /^(-|\/dev\/.*)$/.test(file)
    )
      return undefined;
    if (asRoot) notCarried('niwa downloads only as you');
    return [lineFor(lasting(path(file || posix.basename(url))), url)];
  }

  return {
    curl(invocation) {
      const { options, words } = parseOptions(invocation.args, {
        values: { file: '-o --output' },
        switches: { named: '-O --remote-name' },
        idle: '-f --fail -s --silent -S --show-error -L --location -# --progress-bar --create-dirs --proto= --tlsv1.2 --retry=',
      });
      return fetched(invocation, words, options.file ?? options.named);
    },
    wget(invocation) {
      const { options, words } = parseOptions(invocation.args, {
        values: { file: '-O --output-document' },
        idle: '-q --quiet --no-verbose --show-progress -c --continue',
      });
      return fetched(invocation, words, options.file ?? '');
    },
    chmod({ args: [bits = '', file = '', other], path }) {
      const mode = /^a?\+x$/.test(bits)
        ? '755'
        : bits === 'u+x'
          ? '744'
          : /^[0-7]{3,4}$/.exec(bits)?.[0];
      if (!mode || other !== undefined || addresses.size === 0) return undefined;
      const url = addresses.get(path(file));
      return url === undefined ? undefined : [lineFor(path(file), url, mode)];
    },
  };
}
