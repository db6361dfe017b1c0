import type { ReactNode } from "react";
import { IMAGE_TYPES, imageSources, isImageId } from "~/domain/images/image";
import { type Image, UPLOAD_SUFFIX } from "~/domain/pages/fields";
import type { PageEditor } from "~/domain/pages/panel.server";
import { TextField } from "../../kit/field";
import { useFormState } from "../../kit/form-state";
import { Picture } from "../../marketing/picture";

interface PictureFieldProps {
  field: Image;
  name: string;
  value: string;
  artwork: PageEditor["artwork"];
}

function Thumbnail({ image, label }: { image: string; label: string }): ReactNode {
  const { src, srcSet } = isImageId(image)
    ? imageSources(image)
    : { src: image, srcSet: undefined };
  return (
    <span className="grid aspect-2/1 grid-cols-1 place-items-center overflow-hidden rounded-control bg-ink text-sm text-mist">
      {image ? (
        <Picture
          picture={{ image: src, srcSet, imageAlt: label }}
          size={[200, 100]}
          className="rounded-none!"
        />
      ) : (
        label
      )}
    </span>
  );
}

/** The picture as it is, a file to replace it, and the bundled drawings to choose from. */
export function PictureField({ field, name, value, artwork }: PictureFieldProps): ReactNode {
  const { idPrefix } = useFormState();
  const choices = [
    ...(isImageId(value) ? [{ value, label: "Your picture" }] : []),
    { value: "", label: "No picture" },
    ...artwork,
  ];
  return (
    <div
      id={idPrefix + name}
      className="col-span-full grid grid-cols-1 gap-4 sm:grid-cols-[11rem_1fr]"
    >
      <div className="max-w-44">
        <p className="mb-1.5 text-sm font-semibold">{field.label}</p>
        <Thumbnail image={value} label={value ? "The present picture" : "No picture"} />
      </div>
      <TextField
        type="file"
        name={name + UPLOAD_SUFFIX}
        label="Upload a picture"
        accept={IMAGE_TYPES}
        hint={`${field.hint} Up to 10 MB.`}
      />
      <details className="col-span-full">
        <summary className="link text-sm">Choose a drawing, or no picture</summary>
        <div
          key={value}
          role="radiogroup"
          aria-label="Drawings"
          className="mt-3 grid grid-cols-2 gap-3 sm:grid-cols-4 xl:grid-cols-6"
        >
          {choices.map((choice) => (
            <label
              key={choice.value}
              className="relative cursor-pointer rounded-control outline-offset-2 outline-brand has-checked:outline-3"
            >
              <input
                type="radio"
                name={name}
                value={choice.value}
                defaultChecked={choice.value === value}
                className="absolute top-2 left-2 size-4 accent-brand"
              />
              <Thumbnail image={choice.value} label={choice.label} />
            </label>
          ))}
        </div>
      </details>
    </div>
  );
}
