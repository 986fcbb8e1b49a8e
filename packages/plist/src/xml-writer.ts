import { isDict, isInteger, isList, Real, Uid, type Value } from '@niwa/model';

const HEAD = [
  '<?xml version="1.0" encoding="UTF-8"?>',
  '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
  '<plist version="1.0">',
];

/** Apple's reader takes every other character as it stands, control characters included. */
function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function realText(number: number): string {
  if (Number.isNaN(number)) return 'nan';
  if (!Number.isFinite(number)) return number > 0 ? '+infinity' : '-infinity';
  return Object.is(number, -0) ? '-0.0' : String(number);
}

function container(name: string, lines: readonly string[], indent: string): string {
  return lines.length === 0
    ? `<${name}/>`
    : `<${name}>\n${lines.map((line) => `${indent}\t${line}\n`).join('')}${indent}</${name}>`;
}

function element(value: Value, indent: string): string {
  const child = (item: Value): string => element(item, `${indent}\t`);
  if (typeof value === 'boolean') return `<${value}/>`;
  if (typeof value === 'string') return `<string>${escapeText(value)}</string>`;
  if (isList(value)) return container('array', value.map(child), indent);
  if (isDict(value)) {
    const lines = Object.entries(value).flatMap(([key, item]) => [
      `<key>${escapeText(key)}</key>`,
      child(item),
    ]);
    return container('dict', lines, indent);
  }
  if (value instanceof Real) return `<real>${realText(value.value)}</real>`;
  if (value instanceof Uid) return element({ CF$UID: value.value }, indent);
  if (value instanceof Date) return `<date>${value.toISOString().replace(/\.\d+/, '')}</date>`;
  if (value instanceof Uint8Array) return `<data>${Buffer.from(value).toString('base64')}</data>`;
  return isInteger(value) ? `<integer>${value}</integer>` : `<real>${realText(value)}</real>`;
}

/** A whole XML document. The format keeps dates to the second. */
export function formatPlist(value: Value): string {
  return [...HEAD, element(value, ''), '</plist>', ''].join('\n');
}
