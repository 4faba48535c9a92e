// Stripe counts in hundredths unless https://docs.stripe.com/currencies says otherwise.
import { decimalsOf, type Money } from '../../articles/index.js';

/** Stripe lists UGX here too, but its special cases ask for hundredths. */
const IN_WHOLE_UNITS = 'BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' ');
/** The last digit must be 0. */
const IN_THOUSANDTHS = 'BHD JOD KWD OMR TND'.split(' ');

/** The same sum in Stripe's unit. Null if it would have to be rounded. */
export function toStripeAmount({ amount, currency }: Money): number | null {
  const chargeableDecimals = IN_WHOLE_UNITS.includes(currency) ? 0 : 2;
  const chargeable = (amount * 10 ** chargeableDecimals) / 10 ** decimalsOf(currency);
  if (!Number.isInteger(chargeable)) return null;
  return IN_THOUSANDTHS.includes(currency) ? chargeable * 10 : chargeable;
}
