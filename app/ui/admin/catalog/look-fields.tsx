import { clsx } from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useFormState } from "../../kit/form-state";
import { ServiceGlyph } from "../../shop/service-glyph";
import { SURFACES } from "../../shop/service-look";
import type { IconImages } from "./services-tab";

interface TilesProps {
  name: string;
  legend: string;
  tiles: { value: string; className?: string; face: ReactNode }[];
}

/** Radio buttons, each drawn as a small picture. */
function Tiles({ name, legend, tiles }: TilesProps): ReactNode {
  const { values, defaults } = useFormState();
  const chosen = values?.[name] ?? defaults?.[name];
  return (
    <fieldset className="col-span-full">
      <legend className="mb-1.5 text-sm font-semibold">{legend}</legend>
      <div className="grid grid-cols-6 gap-1.5 sm:grid-cols-12">
        {tiles.map(({ value, className, face }) => (
          <label
            key={value}
            className={clsx(
              "group relative grid aspect-square place-items-center rounded-control border hover:border-ink has-checked:border-ink has-checked:ring-1",
              className,
            )}
          >
            <input
              type="radio"
              name={name}
              value={value}
              defaultChecked={value === chosen}
              className="absolute inset-0 z-1 size-full cursor-pointer appearance-none rounded-control"
            />
            {face}
            <span className="sr-only">{value}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function IconField({ icons }: { icons: IconImages }): ReactNode {
  const tiles = Object.entries(icons).map(([value, image]) => ({
    value,
    className: "has-checked:bg-ink has-checked:text-white",
    face: <ServiceGlyph image={image} className="size-6" />,
  }));
  return <Tiles name="icon" legend="Icon" tiles={tiles} />;
}

export function ColorField(): ReactNode {
  const face = <Check className="invisible size-5 group-has-checked:visible" />;
  const tiles = Object.entries(SURFACES).map(([value, className]) => ({ value, className, face }));
  return <Tiles name="color" legend="Colour" tiles={tiles} />;
}
