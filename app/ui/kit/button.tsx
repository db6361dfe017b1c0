import { Link, type LinkProps } from "@remix-run/react";
import clsx from "clsx";
import type { ButtonHTMLAttributes, ReactNode } from "react";
import { useFormState } from "./form-state";

const VARIANTS = {
  primary: "bg-ink text-white hover:bg-brand",
  /** The main action on a dark surface. */
  accent: "bg-lime text-ink hover:bg-white",
  secondary: "border border-edge/60 bg-white text-ink hover:border-ink",
  /** A second action on a dark surface. */
  outline: "border border-mist/50 text-paper hover:border-lime hover:text-lime",
  ghost: "text-brand hover:bg-brand-soft",
  danger: "bg-danger text-white hover:bg-ink",
  dangerGhost: "text-danger hover:bg-danger-soft",
};

const SIZES = {
  sm: "min-h-9 gap-1.5 px-3 text-sm sm:px-3.5",
  md: "min-h-11 gap-2 px-5 text-[0.95rem]",
  lg: "min-h-13 gap-2.5 px-7 text-base",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** For an `<a>` or `<summary>` that must look like a button. */
export function buttonClass({
  variant = "primary",
  size = "md",
  className,
}: ButtonLook = {}): string {
  return clsx(
    "inline-flex items-center justify-center rounded-full py-1 text-center leading-tight font-semibold transition-colors",
    "disabled:pointer-events-none disabled:opacity-55 [&>svg]:size-[1.15em] [&>svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

interface ButtonProps extends ButtonLook, ButtonHTMLAttributes<HTMLButtonElement> {
  /** Replaces the label while the form is being sent. */
  busyLabel?: string;
}

/** Submits its form unless given another `type`, and is disabled while that form is being sent. */
export function Button(props: ButtonProps): ReactNode {
  const {
    variant,
    size,
    className,
    busyLabel,
    children,
    disabled,
    type = "submit",
    ...rest
  } = props;
  const isBusy = useFormState().isBusy && type === "submit";
  return (
    <button
      {...rest}
      type={type}
      disabled={disabled || isBusy}
      className={buttonClass({ variant, size, className })}
    >
      {isBusy && busyLabel ? busyLabel : children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  ...link
}: ButtonLook & LinkProps): ReactNode {
  return <Link {...link} className={buttonClass({ variant, size, className })} />;
}
