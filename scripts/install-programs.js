// Installs Kubernetes and the starter catalog's environments from conda-forge. Otherwise each is installed when a test
// first needs it, while that test waits. Run it with tsx.
import { TOOLS } from '../backend/src/local/control-plane';
import { STARTER_CATALOG } from '../backend/src/local/starter-catalog';
import { install } from '../backend/test/support/programs';

await install(TOOLS, 'Kubernetes');
for (const { name, tags } of STARTER_CATALOG)
  for (const tag of tags) await install(tag.packages, `${name}:${tag.name}`);
