// Kubernetes quantities, such as `250m` and `1.5Gi`.

const FACTORS: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  '': 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
  Pi: 2 ** 50,
  Ei: 2 ** 60,
};

/** The value in cores or bytes. Undefined for anything that Kubernetes would refuse. */
export function parseQuantity(quantity: string | number | undefined): number | undefined {
  const [, number, suffix = ''] =
    /^([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)([numkMGTPE]|[KMGTPE]i)?$/.exec(String(quantity)) ?? [];
  return number === undefined ? undefined : Number((Number(number) * (FACTORS[suffix] ?? 1)).toPrecision(15));
}

const rounded = (value: number) => String(Number(value.toFixed(2)));

export const formatCores = (cores: number) => `${String(Number(cores.toFixed(3)))} CPU`;

export function formatBytes(bytes: number): string {
  const unit = ['Ti', 'Gi'].find((name) => bytes >= (FACTORS[name] ?? 1)) ?? 'Mi';
  return `${rounded(bytes / (FACTORS[unit] ?? 1))} ${unit}B`;
}
