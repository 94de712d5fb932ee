import fc from 'fast-check';

const PIECES = [
  ...[
    '',
    ' ',
    '\t',
    '\r\n',
    '\0',
    '\uFEFF',
    '\uD800',
    '🚀',
    '売上',
    '%',
    '%2e',
    '..',
    '/',
    '\\',
    ':',
    '@',
    ',',
    '=',
    '"',
    "'",
    '*',
    '$(HOME)',
    '{',
    '[',
    '-',
    '.',
  ],
  ...[
    '__proto__',
    'constructor',
    'null',
    '0',
    '1e999',
    '10Gi',
    'sha256:',
    'pvc://',
    's3://',
    'https://',
    '<img src=x>',
  ],
];

/** Malformed or malicious text. No piece is a host name, so no test can be led to contact one. */
export const hostileText = (known = []) =>
  fc.oneof(
    fc.array(fc.constantFrom(...PIECES, ...known), { maxLength: 6 }).map((pieces) => pieces.join('')),
    fc.string({ unit: 'binary' }),
    fc
      .tuple(
        fc.constantFrom(...PIECES, 'a', 'a-', 'a/', '1'),
        fc.constantFrom(...PIECES),
        fc.constantFrom(70, 1000),
      )
      .map(([piece, end, times]) => piece.repeat(times) + end),
  );
