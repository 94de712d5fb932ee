import { lazy, Suspense, type ComponentType } from 'react';

/** A dialog whose code, with the form library, is fetched when it first opens. */
export function lazyDialog<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const LazyComponent = lazy(async () => ({ default: await load() })) as ComponentType<Props>;
  return function LazyDialog(props) {
    return (
      <Suspense>
        <LazyComponent {...props} />
      </Suspense>
    );
  };
}
