int add_digits(int number)
{
    int sum = 0;
    int rest = number;

    while (rest > 10) {
        int digit = rest % 10;

        sum += digit;
        rest /= 10;
    }
    return sum + rest;
}

kernel void digit_sums(global const int *in, global int *out)
{
    int i = get_global_id(0);

    out[i] = add_digits(in[i]);
}
