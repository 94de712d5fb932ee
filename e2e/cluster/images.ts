// Builds real container images from the host's libc, busybox and Node, and from the conda environments.
import { createHash } from 'node:crypto';
import { createReadStream, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { $, execa } from 'execa';
import { buildImage, pushImage } from '../../backend/src/local/local-image';
import { STARTER_CATALOG } from '../../backend/src/local/starter-catalog';
import { dockerTag, imageStream } from '../../backend/test/support/images';
import { REGISTRY } from './node';

/** Writes a layer directly into the registry's blob folder, to avoid compressing and uploading it. */
async function layerOf(directory, root, path) {
  const file = directory.path('layer.tar');
  await $`tar --create --file ${file} --directory ${root} ${path}`;
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  const [hex, { size }] = [hash.digest('hex'), statSync(file)];
  renameSync(file, join(directory.folder('blobs/sha256'), hex));
  return { digest: `sha256:${hex}`, size };
}

const SYSTEM_PATH = `${dirname(process.execPath)}:/bin`;

export async function pushBase(directory) {
  const root = directory.folder('base');
  const script = `
    umask 022; chmod 755 .; mkdir bin etc tmp; chmod 1777 tmp
    cp "$(command -v busybox)" bin/; for name in $(busybox --list | grep -vx busybox); do ln -s busybox bin/$name; done
    libraries=$(ldd "$0" | grep -o '/[^ ]*'); libc=$(dirname $(echo "$libraries" | grep /libc.so))
    cp -L --parents "$0" $libraries $libc/lib{dl,m,pthread,resolv,rt,util}.so.? . 2>/dev/null
    chmod -R go+rX .; echo root:x:0:0::/:/bin/sh > etc/passwd`;
  await execa('bash', ['-c', script, process.execPath], { cwd: root });
  const layer = await layerOf(directory, root, '.');
  await pushImage(
    REGISTRY,
    'base/pause',
    '1',
    buildImage({ Cmd: ['/bin/sleep', 'inf'], User: '65535' }, [layer]),
  );
  await pushImage(REGISTRY, 'base/node', '1', buildImage({ Env: [`PATH=${SYSTEM_PATH}`] }, [layer]));
  return layer;
}

const LAB =
  'exec jupyter lab --no-browser --ip=0.0.0.0 --LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate';
/** Like some public images, JupyterLab and TensorBoard run as root, and the SciPy stack turns Jupyter's token off. */
const CONFIGS = {
  jupyterlab: { Cmd: ['sh', '-c', `${LAB} $NOTEBOOK_ARGS`] },
  scipy: {
    User: '1000',
    Cmd: [
      'sh',
      '-c',
      `${LAB} --ServerApp.base_url=$NB_PREFIX --IdentityProvider.token= --ServerApp.allow_origin='*'`,
    ],
  },
  tensorboard: {},
};

/** Pushes the tags of the starter catalog that the specs use, and returns their ImageStreams. */
export async function pushCatalog(directory, base, environments) {
  const layers = {};
  for (const [selection, prefix] of Object.entries(environments))
    layers[selection] = { prefix, layer: await layerOf(directory, '/', prefix.slice(1)) };
  layers['jupyterlab:4.6'] = layers['scipy:2026.1'];

  const streams = [];
  for (const { name, labels, annotations, tags } of STARTER_CATALOG.filter(
    (image) => image.name in CONFIGS,
  )) {
    const built = tags.filter((tag) => layers[`${name}:${tag.name}`]);
    for (const tag of built) {
      const { prefix, layer } = layers[`${name}:${tag.name}`];
      const Env = [
        `PATH=${prefix}/bin:${SYSTEM_PATH}`,
        ...(name === 'tensorboard' ? [] : ['HOME=/home/jovyan']),
      ];
      await pushImage(
        REGISTRY,
        `catalog/${name}`,
        tag.name,
        buildImage({ ...CONFIGS[name], Env }, [base, layer]),
      );
    }
    const specTags = built.map((tag) =>
      dockerTag(tag.name, `${REGISTRY}/catalog/${name}:${tag.name}`, {
        annotations: tag.annotations,
        importPolicy: { insecure: true },
      }),
    );
    streams.push(imageStream(name, specTags, { labels, annotations }));
  }
  return streams;
}
