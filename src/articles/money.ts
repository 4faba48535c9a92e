import { z } from 'zod';

export interface Money {
  /** In the currency's minor unit by ISO 4217, such as cents. */
  amount: number;
  /** ISO 4217, in capitals. */
  currency: string;
}

export interface Currency {
  code: string;
  decimals: number;
}

// Stored amounts are read by this table, so moving a code needs a migration. `Intl` will not do: it gives the decimals
// of everyday use, and changes them between versions.
const CODES_BY_DECIMALS = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF',
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF
    CHF CNY COP CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD
    HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK
    MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB
    SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH
    USD UYU UZS VED VES WST XCD XCG XDR XSU YER ZAR ZMW ZWG ZWL`,
  3: 'BHD IQD JOD KWD LYD OMR TND',
};

export const CURRENCIES: Currency[] = Object.entries(CODES_BY_DECIMALS)
  .flatMap(([decimals, codes]) => codes.split(/\s+/).map((code) => ({ code, decimals: Number(decimals) })))
  .sort((one, other) => one.code.localeCompare(other.code, 'en'));

const DECIMALS = new Map(CURRENCIES.map(({ code, decimals }) => [code, decimals]));

export const moneySchema = z.object({
  amount: z.int32().min(1),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .refine((code) => DECIMALS.has(code), 'must be an ISO 4217 code such as EUR, UAH or INR'),
});

export function decimalsOf(currency: string): number {
  return DECIMALS.get(currency) ?? 2;
}

export function isSameMoney(one: Money, other: Money): boolean {
  return one.amount === other.amount && one.currency === other.currency;
}

/** For a person: "€2.50". */
export function formatMoney({ amount, currency }: Money): string {
  const decimals = decimalsOf(currency);
  return (amount / 10 ** decimals).toLocaleString('en', {
    style: 'currency',
    currency,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}
