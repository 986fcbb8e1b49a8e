import fs from 'node:fs';
import path from 'node:path';
import { put, readJson, recall } from '../../../../test/stand-ins/state.ts';
import { Prefix } from './stand-in-prefix.ts';

const prefix = new Prefix(process.env);
const trustFile = () => path.join(process.env.HOME, '.homebrew/trust.json');
export const trusted = () => readJson(trustFile(), {}).trustedtaps ?? [];
export const trust = (trustedtaps) => put(trustFile(), JSON.stringify({ trustedtaps }));

/** A tap with a remote of its own is trusted under that address. */
export function reference(tap) {
  const config = path.join(prefix.tap(tap), '.git/config');
  const url = fs.existsSync(config) && /url = (.*)/.exec(fs.readFileSync(config, 'utf8'))[1];
  return !url || url.includes('github.com') ? tap : url;
}

/** Whether brew refuses to load a package by its short name. */
export const isUntrusted = (found) => !!found?.tap && !trusted().includes(reference(found.tap));

/** An install by the whole name trusts that one package, so what is installed loads until `brew untrust`. */
export const hasLostTrust = (found) => isUntrusted(found) && !!recall('untrusted')[found.tap];
