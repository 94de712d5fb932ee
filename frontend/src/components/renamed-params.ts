/** Labels are stored in the URL, so bookmarks may hold a label that has since been reworded. */
const RENAMED = new Map([
  ['use=Orphaned', 'Not attached'],
  ['sort=for', 'used for'],
  ['size=Its own', 'No named size'],
  ['idle time=Not known', 'Unknown'],
]);

/** The query parameters, with each old label replaced by the current one. */
export const withCurrentLabels = (params: URLSearchParams) =>
  new URLSearchParams([...params].map(([name, value]) => [name, RENAMED.get(`${name}=${value}`) ?? value]));
