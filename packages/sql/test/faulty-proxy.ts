import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** `cut` closes the connection, and `hang` leaves it open and silent. The `answer` ones let the message through first. */
export type Fault = 'cut' | 'hang' | 'cut answer' | 'hang answer';

interface FaultyProxy {
  url: string;
  /** Breaks the next connection on which the client sends this text. Resolves when it has. */
  breakAt(text: string, fault: Fault): Promise<void>;
}

/** Stands between a client and the test's own server, until the test ends. */
export async function faultyProxy(serverUrl: string): Promise<FaultyProxy> {
  const url = new URL(serverUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets: Socket[] = [];
  let planned: { text: string; fault: Fault; done(): void } | undefined;

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ ...target, noDelay: true });
    let fault: Fault | undefined;
    for (const socket of [client, server]) sockets.push(socket.on('error', () => {}));
    // After a fault, the server does not learn that the client has gone.
    client.on('close', () => fault ?? server.destroy());
    server.on('close', () => fault ?? client.destroy());
    client.on('data', (chunk) => {
      if (fault) return;
      if (planned && chunk.includes(planned.text)) {
        fault = planned.fault;
        planned.done();
        planned = undefined;
      }
      if (fault === 'cut') for (const socket of [client, server]) socket.destroy();
      else if (fault !== 'hang') server.write(chunk);
    });
    server.on('data', (chunk) => {
      if (fault === 'cut answer') client.destroy();
      else if (!fault) client.write(chunk);
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });

  url.port = String((proxy.address() as AddressInfo).port);
  return {
    url: url.href,
    breakAt: (text, fault) =>
      new Promise((done) => {
        planned = { text, fault, done };
      }),
  };
}
