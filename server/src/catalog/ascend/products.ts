import type { Device } from '../dialect';

export interface Product {
  readonly title: string;
  /** In the usual server. On A3 a device is a die, and each NPU has two. */
  readonly devicesPerServer: number;
}

export const PRODUCTS: Readonly<Record<Device, Product>> = {
  a2: { title: 'A2', devicesPerServer: 8 },
  a3: { title: 'A3', devicesPerServer: 16 },
};

/** A2 comes with 16 too, as the Box16. Only inference servers, which cannot be chosen as a product, have more. */
export function mostDevicesPerServer(device: Device | undefined): number {
  return device ? 16 : 32;
}
