/** The `Cookie` header that a browser would send after this answer. */
export const cookiesOf = (response) =>
  [response.headers['set-cookie'] ?? []]
    .flat()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

export const visit = (driver, url, headers = {}) =>
  driver.http(url, { as: null, headers: { accept: 'text/html', ...headers } });

export const signInByLink = async (driver, account = 'scientist') =>
  cookiesOf(await visit(driver, `/auth/link?token=${driver.access.tokens[account] ?? account}`));

/** Follows the three redirects that sign a browser in to a workload's host. `headers` identify the user to the dashboard. */
export async function handOff(driver, url, headers) {
  const begun = await visit(driver, url);
  const issued = await visit(driver, begun.headers.location, headers);
  const landed = await visit(driver, issued.headers.location, { cookie: cookiesOf(begun) });
  return { issued, ticketUrl: issued.headers.location, landed, cookie: cookiesOf(landed) };
}
