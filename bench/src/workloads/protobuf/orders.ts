import { fileURLToPath } from "node:url";
import { create, type Message, toBinary } from "@bufbuild/protobuf";
import type { MessageValue } from "@offheap/protobuf";
import { descriptorOf } from "./schemas.js";

export const ORDER_PROTO = fileURLToPath(new URL("../../../protos/order.proto", import.meta.url));
export const ORDER = "shop.Order";

type Address = Message<"shop.Address"> &
  Record<"street" | "city", string> &
  Record<"zip" | "latitude" | "longitude", number>;
type Item = Message<"shop.Item"> & { sku: string; quantity: number; price: number };
export type Order = Message<typeof ORDER> & {
  id: number;
  customer: string;
  email: string;
  placed: number;
  gift: boolean;
  address?: Address;
  items: Item[];
  coupons: number[];
};

/** Different orders of about 200 bytes each, in Buffers, as a socket gives them. */
export function makeOrders(count: number): Uint8Array[] {
  const schema = descriptorOf<Order>(ORDER_PROTO, ORDER);
  return Array.from({ length: count }, (_, i) => {
    const order = create(schema, {
      id: 100_000 + i,
      customer: `customer-${7000 + i * 13}`,
      email: `buyer${i * 7}@example.com`,
      placed: 1_000_000_000 + i * 977,
      gift: i % 3 === 0,
      address: {
        street: `${i + 1} Harbour Road`,
        city: "Wellington",
        zip: 6011 + i,
        latitude: -41.28,
        longitude: 174.77,
      },
      items: Array.from({ length: 2 + (i % 3) }, (_, n) => ({
        sku: `SKU-${10_000_000 + i * 31 + n}`,
        quantity: n + 1,
        price: 4.5 + i,
      })),
      coupons: [i, 300 + i, 7, 20_000 + i],
    });
    return Buffer.from(toBinary(schema, order));
  });
}

export function sumReusableOrder(order: MessageValue<Order>, withStrings: boolean): number {
  const { address, items, coupons } = order;
  let sum = order.id + order.placed + (order.gift ? 1 : 0);
  if (withStrings) sum += order.customer.length + order.email.length;
  if (address) sum += address.zip + address.latitude + address.longitude;
  if (address && withStrings) sum += address.street.length + address.city.length;
  for (let i = 0; i < items.length; i++) {
    const item = items.get(i);
    sum += item.quantity * item.price + (withStrings ? item.sku.length : 0);
  }
  for (let i = 0; i < coupons.length; i++) sum += coupons.get(i);
  return sum | 0;
}

export function sumOrder(order: Order, withStrings: boolean): number {
  const { address } = order;
  let sum = order.id + order.placed + (order.gift ? 1 : 0);
  if (withStrings) sum += order.customer.length + order.email.length;
  if (address) sum += address.zip + address.latitude + address.longitude;
  if (address && withStrings) sum += address.street.length + address.city.length;
  for (const item of order.items) sum += item.quantity * item.price + (withStrings ? item.sku.length : 0);
  for (const coupon of order.coupons) sum += coupon;
  return sum | 0;
}
