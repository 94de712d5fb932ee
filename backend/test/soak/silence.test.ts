// This test waits for ten real minutes, so `npm test` leaves it out.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openKernel } from '../support/kernel';
import { upgrade } from '../support/websocket-upgrade';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();

test(
  'sockets that are silent for ten minutes stay open, and the kernel keeps its state',
  { timeout: 1_500_000 },
  async () => {
    const kernel = await openKernel(
      driver,
      await suite.running({ displayName: 'lab', imageSelection: 'jupyterlab:4.6' }),
    );
    await kernel.run('total = 41');
    // Jupyter may send pings on the kernel's socket. The echo server's socket carries no bytes at all.
    const { socket } = await upgrade((await suite.running()).url, {
      authorization: `Bearer ${driver.access.tokens.scientist}`,
    });

    await setTimeout(610_000);

    socket.write('still here');
    expect(String(await Promise.race([once(socket, 'data'), once(socket, 'close')]))).toBe('still here');
    expect(await Promise.race([kernel.run('print(total + 1)'), kernel.closed])).toBe('42');
    kernel.close();
    socket.destroy();
  },
);
