import { chromium } from '@playwright/test';
import { chromiumOnPath } from '../chromium.js';
import { formatNumber } from './measure';
import { inParallel, range } from './fixture';

export async function* page(fixture) {
  const { driver, users } = fixture;
  await fixture.addProject('long');
  await inParallel(range(1000), (index) => fixture.addWorkbench('long', `bench-${index}`));
  await fixture.waitUntilIdle();

  const browser = await chromium.launch({ executablePath: chromiumOnPath, args: ['--disable-quic'] });
  try {
    const tab = await browser.newPage({ baseURL: driver.access.url, viewport: { width: 1360, height: 860 } });
    await tab.addInitScript(() => localStorage.setItem('slipway.project', 'long'));
    await tab.goto(`/auth/link?token=${users[0].token}`);
    await tab
      .getByRole('link', { name: 'Open bench-0' })
      .or(tab.getByRole('button', { name: 'Open bench-0' }))
      .waitFor();
    const bytes = await tab.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .reduce(
          (sum, { name, encodedBodySize }) => sum + (/\.(js|css)$/.test(name) ? encodedBodySize : 0),
          0,
        ),
    );
    yield {
      measure: 'First page, gzipped JS and CSS',
      slipway: formatNumber(bytes / 1000, ' kB'),
      target: '320 kB or less',
      met: bytes <= 320_000,
    };

    // The browser's own measure, from an input to the next paint.
    await tab.evaluate(() => {
      window.slowest = 0;
      new PerformanceObserver(
        (entries) =>
          (window.slowest = Math.max(
            window.slowest,
            ...entries.getEntries().map(({ duration }) => duration),
          )),
      ).observe({ type: 'event', durationThreshold: 16 });
    });
    const changing = setInterval(() => fixture.rename('long', 'bench-1', `bench-1 at ${Date.now()}`), 1000);
    for (const action of [
      () => tab.getByRole('button', { name: 'Name' }).click(),
      () => tab.getByRole('button', { name: 'Go to next page' }).click(),
      () => tab.getByRole('checkbox', { name: 'Select all rows' }).click(),
      () => tab.getByLabel('Search workbenches').pressSequentially('bench-73', { delay: 250 }),
    ]) {
      await action();
      await tab.waitForTimeout(1000);
    }
    clearInterval(changing);
    const slowest = await tab.evaluate(() => window.slowest);
    yield {
      measure: 'Slowest sort, page, selection or key in a list of 1,000',
      slipway: formatNumber(slowest, ' ms'),
      target: 'responsive (200 ms)',
      met: slowest <= 200,
    };
  } finally {
    await browser.close();
  }
}
