import { Flex, Gallery, Label, SearchInput, Stack } from '@patternfly/react-core';
import type { Image, ImageTag } from '@slipway/shared/api/images';
import { useState } from 'react';
import { ChoiceCard } from '../../components/form/choice-card';
import { Field } from '../../components/form/field';
import { NoMatches } from '../../components/no-matches';
import { findChoice, formatPackage, searchImages } from './search-images';
import { TagPicker } from './tag-picker';
import { useImageChoice } from './use-image-choice';

/**
 * The image gallery and the chosen image's tags. It sets the form fields `imageSelection` and
 * `imageNamespace`.
 */
export function ImagePicker({ images, project }: { images: Image[]; project: string }) {
  const [query, setQuery] = useState('');
  const { choice, choose: setChoice, error } = useImageChoice();
  const chosen = findChoice(images, choice);
  const choose = (image: Image, tag: ImageTag) => setChoice(image.namespace, tag.selection);
  const matches = searchImages(images, query);
  const unavailableHint =
    chosen.tag || !choice.imageSelection
      ? undefined
      : `${choice.imageSelection} is no longer offered for new workbenches.`;

  return (
    <>
      <Field fieldId="image" label="Image" role="group" help={unavailableHint} error={error}>
        <Stack hasGutter>
          <SearchInput
            className="slip-field"
            aria-label="Search images by name or package"
            placeholder="Search by name or package, such as pandas"
            value={query}
            onChange={(_event, text) => setQuery(text)}
            onClear={() => setQuery('')}
            onKeyDown={(event) => {
              if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
            }}
          />
          {matches.length === 0 && <NoMatches onClear={() => setQuery('')} />}
          <Gallery hasGutter minWidths={{ default: '14rem' }}>
            {matches.map(({ image, tag, packages }) => (
              <ChoiceCard
                key={`${image.namespace}/${image.name}`}
                group="image"
                title={image.displayName}
                selected={image === chosen.image}
                onSelect={() => choose(image, tag)}
              >
                <Stack hasGutter>
                  <div className="slip-subtle slip-clamp">{image.description}</div>
                  <Flex gap={{ default: 'gapXs' }}>
                    {image.namespace === project && (
                      <Label isCompact color="purple">
                        Project image
                      </Label>
                    )}
                    {(packages.length > 0 ? packages : tag.software).slice(0, 4).map((entry, index) => (
                      <Label key={index} isCompact color={packages.length > 0 ? 'blue' : 'grey'}>
                        {formatPackage(entry)}
                      </Label>
                    ))}
                  </Flex>
                </Stack>
              </ChoiceCard>
            ))}
          </Gallery>
        </Stack>
      </Field>
      {chosen.image && chosen.tag && (
        <TagPicker
          image={chosen.image}
          tag={chosen.tag}
          onChoose={(tag) => {
            if (chosen.image) choose(chosen.image, tag);
          }}
        />
      )}
    </>
  );
}
