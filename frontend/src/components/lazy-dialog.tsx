import { lazy, Suspense, type ComponentType } from 'react';

/** Loads a dialog's code when the dialog first opens, which keeps react-hook-form out of the first page. */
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
