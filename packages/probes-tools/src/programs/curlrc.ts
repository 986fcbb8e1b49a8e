import { readText } from '@niwa/files';
import type { Machine } from '@niwa/model';

/** The options that say how to reach a server, as against what to ask of it or what to print. */
const CONNECTION =
  /^\s*(?:-[xU46kEn]|(?:--)?(?:(?:pre|no)?proxy|socks|ca(?:cert|path|-native)|cert|key|pass|ssl|tls|ciphers|insecure|ipv[46]|interface|dns-|doh-|resolve|connect-|netrc|http[123]|limit-rate))/;

/**
 * The lines of a person's `.curlrc` that niwa's calls keep. The others could change what curl
 * prints or where it saves, or trace the token.
 */
export function connectionLines({ variable, paths, files }: Machine): string[] {
  const [own, xdg] = [variable('CURL_HOME'), variable('XDG_CONFIG_HOME')];
  const file = [
    own && `${own}/.curlrc`,
    xdg && `${xdg}/curlrc`,
    xdg && `${xdg}/.curlrc`,
    `${paths.home}/.curlrc`,
    `${paths.home}/.config/curlrc`,
  ].find((path) => path && files.follow(path)?.type === 'file');
  const text = file && readText(files, file);
  return text ? text.split(/\r?\n/).filter((line) => CONNECTION.test(line)) : [];
}
