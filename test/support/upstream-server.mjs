// Serves a folder on loopback, in a process of its own so that a test can block while niwa runs.
// A file with the ending .fault beside a path says how to fail it.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const [root] = process.argv.slice(2);
const server = http.createServer((request, response) => {
  const file = path.join(
    root,
    decodeURIComponent(new URL(request.url, 'http://localhost').pathname),
  );
  fs.appendFileSync(`${root}/requests`, `${request.url} ${request.headers.authorization ?? ''}\n`);
  const fault = fs.existsSync(`${file}.fault`) && fs.readFileSync(`${file}.fault`, 'utf8');
  if (fault === 'limit') return response.writeHead(403, { 'x-ratelimit-remaining': '0' }).end('{}');
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    return response.writeHead(404).end('{}');
  const body = fs.readFileSync(file);
  response.writeHead(200, { 'content-length': body.length });
  return fault === 'cut'
    ? response.write(body.subarray(0, 1), () => response.destroy())
    : response.end(body);
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
