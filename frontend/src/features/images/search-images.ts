import type { Image, ImageTag, Package } from '@slipway/shared/api/images';
import { matchesSearch, searchWords } from '../../components/search';

export const formatPackage = ({ name, version }: Package) =>
  `${name} ${version.replace(/^v(?=\d)/, '')}`.trim();

export interface ImageMatch {
  image: Image;
  /** The highest-ranked tag that matches the search. */
  tag: ImageTag;
  /** That tag's packages whose names match the search. */
  packages: Package[];
}

export function searchImages(images: Image[], query: string): ImageMatch[] {
  const words = searchWords(query).filter((word) => !/^[\d.]+$/.test(word));
  return images.flatMap((image) => {
    const tag = image.tags.find(({ selection, software, packages }) =>
      matchesSearch(query, [
        image.displayName,
        image.description,
        selection,
        ...[...software, ...packages].map(formatPackage),
      ]),
    );
    return tag
      ? {
          image,
          tag,
          packages: tag.packages.filter(({ name }) => words.some((word) => matchesSearch(word, [name]))),
        }
      : [];
  });
}

export interface ImageChoice {
  imageSelection: string;
  imageNamespace: string;
}

export function findChoice(images: Image[], { imageSelection, imageNamespace }: ImageChoice) {
  const image = images.find(
    ({ namespace, tags }) =>
      namespace === imageNamespace && tags.some(({ selection }) => selection === imageSelection),
  );
  return { image, tag: image?.tags.find(({ selection }) => selection === imageSelection) };
}
