declare module 'fs-native-extensions' {
  export function tryLock(descriptor: number): boolean;
  export function swapSync(one: string, other: string): void;
  export function listAttrsSync(descriptor: number): string[];
  export function getAttrSync(descriptor: number, name: string): Buffer | null;
  export function setAttrSync(descriptor: number, name: string, value: Buffer): void;
}
