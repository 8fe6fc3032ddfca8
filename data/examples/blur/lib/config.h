#ifndef CONFIG_H
#define CONFIG_H

/* The profiles of blur.kiln set this. */
#ifndef RADIUS
#define RADIUS 4
#endif

#define SIGMA (RADIUS / 2.0f)
#define GAMMA 2.2f

#endif
