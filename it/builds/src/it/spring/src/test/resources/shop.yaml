/config/shop/shop.currency: EUR
