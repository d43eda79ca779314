import { InvalidArgumentError } from "commander";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

export function parseHost(text: string): string {
  // Node reads an empty host as every interface.
  if (text.trim() !== "") return text.trim();
  throw new InvalidArgumentError("Give an address, such as 127.0.0.1.");
}

export function parsePool(text: string): string {
  if (/^[a-z0-9_-]+$/.test(text)) return text;
  throw new InvalidArgumentError('Use only a-z, 0-9, "_" and "-".');
}
