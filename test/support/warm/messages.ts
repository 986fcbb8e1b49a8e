// What a test and its runner say to each other, over pipes that block.
import fs from 'node:fs';
import v8 from 'node:v8';

function readExactly(descriptor, length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; ) {
    const count = fs.readSync(descriptor, bytes, at, length - at, null);
    if (count === 0) return undefined;
    at += count;
  }
  return bytes;
}

export function send(descriptor, message) {
  const body = v8.serialize(message);
  const head = Buffer.alloc(4);
  head.writeUInt32LE(body.length);
  fs.writeFileSync(descriptor, Buffer.concat([head, body]));
}

/** Gives nothing once the other side has ended. */
export function receive(descriptor) {
  const head = readExactly(descriptor, 4);
  const body = head && readExactly(descriptor, head.readUInt32LE());
  return body && v8.deserialize(body);
}
